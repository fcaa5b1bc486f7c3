package dev.darc.internal.conversation;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.JsonWriter;

/**
 * Which tasks share a conversation's chat history. Those of one era do. A session is a stretch of
 * an era during which some task was always running.
 *
 * @param era the id of the first task since the last reset; empty before there is one
 * @param kept whether memory or another task may depend on these tasks, so that they must be kept
 */
public record History(String era, long session, long tasks, boolean kept, boolean wasReset) {
  static final History NONE = new History("", 0, 0, false, false);
  static final History RESET = new History("", 0, 0, false, true);

  static History read(Field json) {
    return new History(
        json.get("era").string(),
        json.get("session").integer(),
        json.get("tasks").integer(),
        json.flag("kept"),
        json.flag("was_reset"));
  }

  /** Whether what the tasks of an era saw may still be in the chat. */
  public boolean mayHold(String earlierEra) {
    return !wasReset || era.equals(earlierEra);
  }

  History keeping() {
    return new History(era, session, tasks, true, wasReset);
  }

  void write(JsonWriter out) {
    out.beginObject()
        .name("era")
        .value(era)
        .name("session")
        .value(session)
        .name("tasks")
        .value(tasks)
        .flag("kept", kept)
        .flag("was_reset", wasReset)
        .endObject();
  }
}
