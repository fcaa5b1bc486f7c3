package dev.darc.internal.task;

import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.text.JsonWriter;
import dev.darc.journal.StreamStatus;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** A point in one task's history. Its position orders the events of one instant. */
public record Moment(Instant time, long position) implements Comparable<Moment> {
  public static final Moment FIRST = before(Instant.EPOCH);
  public static final Moment LAST = before(StreamStatus.FOREVER);

  /** Before every event of an instant. */
  public static Moment before(Instant time) {
    return new Moment(time, 0);
  }

  public static Moment read(Field json) {
    return new Moment(json.get("at").time(), json.get("position").integer());
  }

  public void writeMembers(JsonWriter out) {
    out.name("at").value(Times.toMicros(time)).name("position").value(position);
  }

  public boolean isBefore(Moment other) {
    return compareTo(other) < 0;
  }

  public Moment orLater(Moment other) {
    return isBefore(other) ? other : this;
  }

  @Override
  public int compareTo(Moment other) {
    int byTime = time.compareTo(other.time);
    return byTime != 0 ? byTime : Long.compare(position, other.position);
  }

  /** The items of a chronological list that are after one moment and not after another. */
  public static <T> List<T> between(
      List<T> items, Function<T, Moment> when, Moment after, Moment upTo) {
    return items.subList(
        countUpTo(items, when, after), countUpTo(items, when, after.orLater(upTo)));
  }

  private static <T> int countUpTo(List<T> items, Function<T, Moment> when, Moment limit) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (limit.isBefore(when.apply(items.get(middle)))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
