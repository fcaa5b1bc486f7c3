package dev.darc.jdbc;

import dev.darc.internal.format.Times;
import java.time.Instant;

/** Instants as the tables hold them. One that is out of range becomes the nearest that is not. */
final class Micros {
  private static final Instant LAST = Times.fromMicros(Long.MAX_VALUE / 2);
  private static final Instant FIRST = Times.fromMicros(Long.MIN_VALUE / 2);

  private Micros() {}

  static long floor(Instant time) {
    return Times.toMicros(Times.later(FIRST, Times.earlier(time, LAST)));
  }

  static long ceiling(Instant time) {
    return floor(time) + (Times.truncate(time).equals(time) ? 0 : 1);
  }
}
