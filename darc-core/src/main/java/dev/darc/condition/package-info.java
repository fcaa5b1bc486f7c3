/** Conditions on a call, and the facts that they consult. */
@NullMarked
package dev.darc.condition;

import org.jspecify.annotations.NullMarked;
