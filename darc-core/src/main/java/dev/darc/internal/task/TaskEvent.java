package dev.darc.internal.task;

import dev.darc.internal.stream.Change;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;

/** An event of a task's stream. Each is about one grant. */
public interface TaskEvent extends Change<Task> {
  Node grant();

  /** Writes the members beside the grant and its agent. */
  void writeDetails(JsonWriter out);

  void change(Task task, long position, Instant time);

  /** By how much this changes the number of unsettled calls, open tickets and open duties. */
  default int opens() {
    return 0;
  }

  /** Whether lineage needs the task from now on. */
  default boolean keepsTask() {
    return false;
  }

  /** Until when the task is live after this. */
  default Instant liveUntil(Instant before, Instant time) {
    return before;
  }

  @Override
  default void write(JsonWriter out) {
    writeDetails(writeGrant(grant(), out));
  }

  static JsonWriter writeGrant(Node grant, JsonWriter out) {
    return out.name("grant").value(grant.index).name("agent").value(grant.agent.name);
  }

  @Override
  default Task applyTo(Task task, long position, Instant time) {
    change(task, position, time);
    task.kept |= keepsTask();
    task.liveUntil = liveUntil(task.liveUntil, time);
    return task;
  }
}
