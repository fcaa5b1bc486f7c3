/** Grants that cross processes, as chains of signed links. Not API. */
@NullMarked
package dev.darc.internal.token;

import org.jspecify.annotations.NullMarked;
