/** The {@code darc} command. */
@NullMarked
package dev.darc.cli;

import org.jspecify.annotations.NullMarked;
