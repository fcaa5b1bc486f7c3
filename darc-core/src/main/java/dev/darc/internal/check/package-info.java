/** The one decision on a tool call, a named check at a time. Not API. */
@NullMarked
package dev.darc.internal.check;

import org.jspecify.annotations.NullMarked;
