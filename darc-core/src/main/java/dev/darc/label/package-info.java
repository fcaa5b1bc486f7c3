/** Classification labels: a lattice of levels, compartments and the untrusted flag. */
@NullMarked
package dev.darc.label;

import org.jspecify.annotations.NullMarked;
