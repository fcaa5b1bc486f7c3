package dev.darc.internal.stream;

import dev.darc.internal.text.JsonWriter;
import java.time.Instant;
import java.util.function.Consumer;

/** An event that is kept for the audit, and changes no state. */
public record Note<S>(String type, Consumer<JsonWriter> members) implements Change<S> {
  @Override
  public void write(JsonWriter out) {
    members.accept(out);
  }

  @Override
  public S applyTo(S state, long position, Instant time) {
    return state;
  }
}
