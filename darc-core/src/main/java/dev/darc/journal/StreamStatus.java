package dev.darc.journal;

import java.time.Instant;

/**
 * What a store must know to find a stream, and to tell when it holds only history.
 *
 * @param liveUntil from this instant on, nothing in the stream carries authority
 * @param waiting whether it has an unsettled call, an open ticket or an open duty
 * @param kept whether lineage needs it after that. A store that drops no history may ignore this
 */
public record StreamStatus(Instant liveUntil, boolean waiting, boolean kept) {
  /** The {@code liveUntil} of a stream that must be kept. It fits a long of microseconds. */
  public static final Instant FOREVER = Instant.parse("9999-12-31T23:59:59Z");

  public StreamStatus(Instant liveUntil, boolean waiting) {
    this(liveUntil, waiting, false);
  }

  /**
   * Whether the stream is only history at the given time, so that dropping it changes no verdict.
   */
  public boolean isFinishedAt(Instant time) {
    return !waiting && !kept && !liveUntil.isAfter(time);
  }
}
