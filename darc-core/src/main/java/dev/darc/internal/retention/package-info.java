/** Erasing and pruning, with the chain intact. Not API. */
@NullMarked
package dev.darc.internal.retention;

import org.jspecify.annotations.NullMarked;
