package dev.darc.internal.format;

import java.time.Instant;

/** The journal keeps time in whole microseconds since 1970, which no store rounds. */
public final class Times {
  private static final int MICROS = 1_000_000;
  private static final int NANOS_IN_MICRO = 1000;

  private Times() {}

  public static long toMicros(Instant time) {
    return Math.multiplyExact(time.getEpochSecond(), MICROS) + time.getNano() / NANOS_IN_MICRO;
  }

  public static Instant fromMicros(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS), (long) Math.floorMod(micros, MICROS) * NANOS_IN_MICRO);
  }

  public static Instant truncate(Instant time) {
    return Instant.ofEpochSecond(
        time.getEpochSecond(), time.getNano() - time.getNano() % NANOS_IN_MICRO);
  }

  public static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }

  public static Instant earlier(Instant a, Instant b) {
    return a.isBefore(b) ? a : b;
  }
}
