/** Writing JSON text and wording messages. Not API. */
@NullMarked
package dev.darc.internal.text;

import org.jspecify.annotations.NullMarked;
