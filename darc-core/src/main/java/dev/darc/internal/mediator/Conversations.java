package dev.darc.internal.mediator;

import dev.darc.internal.conversation.Chat;
import dev.darc.internal.conversation.ChatEvent;
import dev.darc.internal.conversation.ChatFold;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.stream.Draft;
import dev.darc.internal.stream.Stream;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.task.Task;
import dev.darc.label.Label;
import java.util.List;

/** Reads and resets conversations. */
public record Conversations(Ledger ledger) {
  private record Closing(Chat before, long position) {}

  /** The name of a conversation's stream, which reveals neither the principal nor the id. */
  public String streamOf(String principal, String id) {
    return ChatFold.PREFIX
        + new Tag("conversation", List.of(principal, id)).digest(ledger.streams().journal().key());
  }

  public Label label(String name) {
    Stream<Chat> stream = ledger.conversation(name);
    return ledger.streams().transact(tx -> tx.open(stream).state().taint().label());
  }

  /**
   * Ends the tasks, has the history cleared, and only then lowers the label. If anything happened
   * in the conversation meanwhile, that may be in the history, so it starts again.
   */
  public void reset(String name, Runnable clearHistory) {
    Stream<Chat> stream = ledger.conversation(name);
    boolean done = false;
    while (!done) {
      Closing closing = ledger.streams().transact(tx -> close(tx.open(stream)));
      closing
          .before
          .roots()
          .values()
          .forEach(
              root ->
                  ledger
                      .load(Task.PREFIX + root.task())
                      .ifPresent(task -> ledger.update(task, turn -> {})));
      clearHistory.run();
      done = ledger.streams().transact(tx -> lower(tx.open(stream), closing));
    }
  }

  private static Closing close(Draft<Chat> draft) {
    if (draft.state().roots().isEmpty()) {
      return new Closing(draft.state(), draft.head().position());
    }
    Closing closing = new Closing(draft.state(), draft.nextPosition());
    draft.append(new ChatEvent.Closed());
    return closing;
  }

  private boolean lower(Draft<Chat> draft, Closing closing) {
    if (draft.head().position() != closing.position) {
      return false;
    }
    if (closing.position > 0) {
      draft.append(new ChatEvent.Reset(Taint.none(ledger.levels())));
    }
    return true;
  }
}
