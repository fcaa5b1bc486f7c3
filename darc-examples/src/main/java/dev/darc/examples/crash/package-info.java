/** Kills a JVM at random points, and checks that its journal forgot nothing. */
@NullMarked
package dev.darc.examples.crash;

import org.jspecify.annotations.NullMarked;
