/** Declarations of tools: what each takes, costs, does and reveals. */
@NullMarked
package dev.darc.tool;

import org.jspecify.annotations.NullMarked;
