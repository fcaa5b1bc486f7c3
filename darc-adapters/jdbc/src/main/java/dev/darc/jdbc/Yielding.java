package dev.darc.jdbc;

import java.time.Duration;

/**
 * Lets a caller wait for a short commit by yielding. On a fast local disk, putting a group to sleep
 * and waking it takes as long as the sync. Yielding pays only while the processors have nothing
 * else to do, so it rests when a yield loses a time slice, and for longer if that keeps happening.
 */
final class Yielding {
  private static final long SLOW_YIELD_NANOS = 1_500_000;
  private static final long SOON_NANOS = 5_000_000;
  private static final long SHORTEST_REST_NANOS = 2_000_000;
  private static final long LONGEST_REST_NANOS = 250_000_000;

  private record Rest(long until, long length) {}

  private final long longestNanos;
  private volatile Rest rest = new Rest(System.nanoTime(), SHORTEST_REST_NANOS);
  private volatile boolean commitsAreShort;

  Yielding(Duration longest) {
    longestNanos = longest.toNanos();
  }

  void commitTook(long nanos) {
    commitsAreShort = nanos < longestNanos;
  }

  /** Yields once, unless a caller who has waited since this {@code nanoTime} should sleep. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  boolean tryYield(long waitingSince) {
    Rest last = rest;
    long before = System.nanoTime();
    if (!commitsAreShort || before - waitingSince > longestNanos || before - last.until < 0) {
      return false;
    }
    Thread.yield();
    long after = System.nanoTime();
    if (after - before > SLOW_YIELD_NANOS) {
      long length =
          before - last.until < SOON_NANOS
              ? Math.min(LONGEST_REST_NANOS, 4 * last.length)
              : SHORTEST_REST_NANOS;
      rest = new Rest(after + length, length);
    }
    return true;
  }
}
