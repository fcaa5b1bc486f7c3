package dev.darc.internal.conversation;

import dev.darc.internal.taint.Taint;
import java.time.Instant;
import org.pcollections.PMap;
import org.pcollections.PSet;

/**
 * The state of one conversation.
 *
 * @param barred agents that were revoked for their denials
 * @param roots the running task of each agent and contract. A task that is not here has ended
 * @param rootsUntil no root outlives this
 */
public record Chat(
    Taint taint,
    PSet<String> barred,
    PMap<String, Root> roots,
    Instant rootsUntil,
    History history) {
  /** A running task. */
  public record Root(String task, Instant expires) {}

  public boolean lists(String slot, String task) {
    Root root = roots.get(slot);
    return root != null && root.task.equals(task);
  }

  /** The history once a task has started. */
  public History historyWith(String task) {
    return new History(
        history.era().isEmpty() ? task : history.era(),
        history.session() + (roots.isEmpty() ? 1 : 0),
        history.tasks() + 1,
        history.kept(),
        history.wasReset());
  }

  Chat withRoots(PMap<String, Root> next, Instant until) {
    return new Chat(taint, barred, next, next.isEmpty() ? Instant.EPOCH : until, history);
  }

  Chat with(History next) {
    return new Chat(taint, barred, roots, rootsUntil, next);
  }
}
