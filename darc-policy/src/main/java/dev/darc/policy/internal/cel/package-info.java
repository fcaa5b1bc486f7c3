/** Compiles and evaluates CEL, and says what an expression reads. */
@NullMarked
package dev.darc.policy.internal.cel;

import org.jspecify.annotations.NullMarked;
