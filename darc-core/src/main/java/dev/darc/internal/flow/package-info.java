/** Where labelled data may go: ceilings, no write-down, messages, input and output. Not API. */
@NullMarked
package dev.darc.internal.flow;

import org.jspecify.annotations.NullMarked;
