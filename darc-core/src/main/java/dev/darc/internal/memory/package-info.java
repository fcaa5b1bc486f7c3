/** Governed memory: one stream for each key, holding all its versions. Not API. */
@NullMarked
package dev.darc.internal.memory;

import org.jspecify.annotations.NullMarked;
