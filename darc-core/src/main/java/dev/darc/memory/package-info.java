/** What governed memory holds, and where it came from. */
@NullMarked
package dev.darc.memory;

import org.jspecify.annotations.NullMarked;
