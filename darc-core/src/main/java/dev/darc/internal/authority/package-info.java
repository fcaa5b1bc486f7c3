/** The contract compiler, and the terms in force that it produces. Not API. */
@NullMarked
package dev.darc.internal.authority;

import org.jspecify.annotations.NullMarked;
