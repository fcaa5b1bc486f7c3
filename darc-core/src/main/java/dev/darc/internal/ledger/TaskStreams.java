package dev.darc.internal.ledger;

import dev.darc.internal.conversation.Chat;
import dev.darc.internal.stream.Stream;
import dev.darc.internal.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The streams that every request of one task reads.
 *
 * @param alone just the task's stream, which is the one to lock
 */
public record TaskStreams(List<Stream<Task>> alone, @Nullable Stream<Chat> conversation) {
  public Stream<Task> task() {
    return alone.get(0);
  }
}
