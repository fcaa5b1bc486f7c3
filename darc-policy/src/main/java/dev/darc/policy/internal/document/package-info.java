/** Turns YAML and JSON text into values that remember their line and column. */
@NullMarked
package dev.darc.policy.internal.document;

import org.jspecify.annotations.NullMarked;
