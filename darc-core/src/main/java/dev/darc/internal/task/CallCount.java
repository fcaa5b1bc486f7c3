package dev.darc.internal.task;

import dev.darc.internal.authority.Quota;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** The calls counted against one call limit: all of them, or the times of those in its window. */
public final class CallCount {
  long total;
  final Deque<Instant> times = new ArrayDeque<>(0);

  public boolean isFull(Quota quota, Instant now) {
    Duration window = quota.window();
    if (window == null) {
      return total >= quota.calls();
    }
    return times.size() >= quota.calls()
        && (times.isEmpty() || isInside(times.getFirst(), window, now));
  }

  void add(Quota quota, Instant now) {
    total++;
    Duration window = quota.window();
    if (window != null) {
      while (!times.isEmpty() && !isInside(times.getFirst(), window, now)) {
        times.removeFirst();
      }
      times.addLast(now);
    }
  }

  void remove(Instant admitted) {
    total--;
    times.removeLastOccurrence(admitted);
  }

  private static boolean isInside(Instant call, Duration window, Instant now) {
    return call.plus(window).isAfter(now);
  }
}
