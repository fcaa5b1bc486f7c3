/** Regions of memory and of shared state, as a contract grants them. */
@NullMarked
package dev.darc.footprint;

import org.jspecify.annotations.NullMarked;
