package dev.darc.internal.stream;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.JsonWriter;
import dev.darc.journal.StreamStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one kind of stream turns its events into state. */
public interface Fold<S> {
  S initial(String stream);

  /** The event that a payload holds, or null if its type is unknown. */
  @Nullable Change<S> read(S state, String type, Field payload);

  /** The stream's status once the changes are applied to the state. */
  StreamStatus status(S state, List<Change<S>> changes, Instant time);

  void writeSnapshot(S state, JsonWriter out);

  S readSnapshot(String stream, Field payload);

  /** What is left of a state whose events were erased, pruned or released. */
  default S forgotten(String stream, S last) {
    return initial(stream);
  }
}
