/** Finds the rules of a contract that can never match, and the tools that can never run. */
@NullMarked
package dev.darc.policy.internal.check;

import org.jspecify.annotations.NullMarked;
