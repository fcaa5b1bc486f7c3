/** The streams that belong to the whole runtime and to no task. Not API. */
@NullMarked
package dev.darc.internal.control;

import org.jspecify.annotations.NullMarked;
