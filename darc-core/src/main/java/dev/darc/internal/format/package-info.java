/** Reading JSON of a known shape, with errors that say where and what. Not API. */
@NullMarked
package dev.darc.internal.format;

import org.jspecify.annotations.NullMarked;
