/** What a conversation remembers between tasks. Not API. */
@NullMarked
package dev.darc.internal.conversation;

import org.jspecify.annotations.NullMarked;
