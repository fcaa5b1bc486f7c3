/** What the runtime answers: outcomes, denials and approval tickets. */
@NullMarked
package dev.darc.decision;

import org.jspecify.annotations.NullMarked;
