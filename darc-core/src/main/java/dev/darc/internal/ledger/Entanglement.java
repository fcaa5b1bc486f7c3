package dev.darc.internal.ledger;

import dev.darc.incident.Compromise;
import dev.darc.internal.conversation.Chat;
import dev.darc.internal.conversation.ChatEvent;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.task.IncidentEvents;
import dev.darc.internal.task.Task;
import java.util.Objects;

/** How a task is tied to others, which decides what must happen before its requests are. */
final class Entanglement {
  private Entanglement() {}

  /**
   * Whether an incident could reach a task. One that nothing has flowed into need not wait for it.
   */
  static boolean mayConcern(Compromise compromise, Turn turn) {
    Task task = turn.task();
    Chat chat = turn.conversation();
    if (task.lineage().hasInflow() || (chat != null && chat.history().tasks() != 1)) {
      return true;
    }
    return switch (compromise.kind()) {
      case GRANT -> compromise.name().startsWith(task.id() + ".");
      case AGENT -> task.agent(compromise.name()) != null;
      case TOOL ->
          task.grants().stream().anyMatch(grant -> grant.use(compromise.name()).isPresent());
      case ITEM, KEY -> false;
    };
  }

  /** Whether the task shares its chat history with tasks that nothing keeps yet. */
  static boolean hasUnkeptHistory(Turn turn) {
    Chat chat = turn.conversation();
    Task.Era era = turn.task().origin().era();
    return chat != null
        && era != null
        && !chat.history().kept()
        && chat.history().era().equals(era.id());
  }

  /**
   * Keeps the earlier tasks of a conversation, and then marks it, so that later ones keep
   * themselves.
   */
  static void keepHistory(Ledger ledger, TaskStreams streams) {
    String era = Objects.requireNonNull(streams.task().peek(Task::origin).era()).id();
    ledger.updateAll(
        ledger.streams().tagged(Tag.era(era)),
        turn -> {
          if (!turn.task().isKept()) {
            turn.record(new IncidentEvents.LineageKept(turn.task().root()));
          }
        });
    ledger.update(
        streams,
        turn -> {
          if (hasUnkeptHistory(turn)) {
            turn.record(new ChatEvent.HistoryKept());
          }
        });
  }
}
