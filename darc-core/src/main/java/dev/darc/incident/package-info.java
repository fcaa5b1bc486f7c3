/** What is compromised, and what containing it did. */
@NullMarked
package dev.darc.incident;

import org.jspecify.annotations.NullMarked;
