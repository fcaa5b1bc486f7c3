package dev.darc.internal.control;

import dev.darc.internal.format.Field;
import dev.darc.internal.stream.Change;
import dev.darc.internal.stream.Fold;
import dev.darc.internal.stream.Randomness;
import dev.darc.internal.stream.Stream;
import dev.darc.internal.stream.Streams;
import dev.darc.internal.text.JsonWriter;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records refusals that belong to no task, such as a call with no grant. Each runtime has its own
 * stream.
 */
public final class Strays {
  private final Streams streams;
  private final Stream<Stateless> stream = new Stream<>("stray/" + Randomness.id(), Stateless.FOLD);

  /** A stream that is only history. */
  public enum Stateless implements Fold<Stateless> {
    FOLD;

    @Override
    public Stateless initial(String stream) {
      return this;
    }

    @Override
    public @Nullable Change<Stateless> read(Stateless state, String type, Field payload) {
      return type.equals(Refused.TYPE) ? Change.replayed(type) : null;
    }

    @Override
    public StreamStatus status(Stateless state, List<Change<Stateless>> changes, Instant time) {
      return new StreamStatus(time, false);
    }

    @Override
    public void writeSnapshot(Stateless state, JsonWriter out) {}

    @Override
    public Stateless readSnapshot(String stream, Field payload) {
      return this;
    }
  }

  public Strays(Streams streams) {
    this.streams = streams;
  }

  /** False if the journal failed. */
  public boolean record(Change<Stateless> refusal) {
    try {
      streams.update(List.of(stream), tx -> tx.open(stream).append(refusal));
      return true;
    } catch (JournalException e) {
      return false;
    }
  }
}
