/** Runnable examples. Their agents are scripted: no model is called. */
@NullMarked
package dev.darc.examples;

import org.jspecify.annotations.NullMarked;
