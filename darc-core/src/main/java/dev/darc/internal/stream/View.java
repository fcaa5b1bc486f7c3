package dev.darc.internal.stream;

import dev.darc.journal.Entry;
import dev.darc.journal.StreamHead;
import java.time.Instant;

/**
 * A stream's state at one head.
 *
 * @param time of the last event
 * @param snapshot the position of the newest snapshot, or 0
 * @param credit bytes of events to come before another snapshot is worth its size
 */
record View<S>(S state, StreamHead head, Instant time, long snapshot, long credit) {
  private static final int FEWEST_EVENTS_BETWEEN_SNAPSHOTS = 1000;
  private static final int EVENT_BYTES_PER_SNAPSHOT_BYTE = 8;

  static <S> View<S> empty(String stream, S state) {
    return new View<>(state, StreamHead.empty(stream), Instant.EPOCH, 0, 0);
  }

  boolean needsSnapshot() {
    return credit <= 0 && head.position() - snapshot >= FEWEST_EVENTS_BETWEEN_SNAPSHOTS;
  }

  View<S> afterEvent(S next, Entry entry, Instant at) {
    return new View<>(next, headAt(entry), at, snapshot, credit - entry.size());
  }

  View<S> afterSnapshot(S next, Entry entry, Instant at) {
    return new View<>(
        next,
        headAt(entry),
        at,
        entry.position(),
        (long) entry.size() * EVENT_BYTES_PER_SNAPSHOT_BYTE);
  }

  private StreamHead headAt(Entry entry) {
    return new StreamHead(head.stream(), entry.position(), entry.hash());
  }
}
