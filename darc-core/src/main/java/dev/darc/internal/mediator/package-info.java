/** The Mediator: granting, delegating and ending. Not API. */
@NullMarked
package dev.darc.internal.mediator;

import org.jspecify.annotations.NullMarked;
