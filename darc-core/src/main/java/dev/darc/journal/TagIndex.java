package dev.darc.journal;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The streams of each tag, in order. Most tags have one stream, and cost one entry of a hash table.
 */
final class TagIndex {
  private sealed interface Streams {}

  private record One(String name) implements Streams {}

  private record Many(NavigableSet<String> names) implements Streams {}

  private final Map<String, Streams> byTag = new ConcurrentHashMap<>();

  /** False if the stream had the tag already. */
  boolean add(String tag, String stream) {
    AtomicBoolean added = new AtomicBoolean(true);
    byTag.compute(
        tag,
        (unused, held) -> {
          if (held == null) {
            return new One(stream);
          }
          if (held instanceof One one && one.name.equals(stream)) {
            added.set(false);
            return one;
          }
          Many many =
              held instanceof One one
                  ? new Many(new ConcurrentSkipListSet<>(Set.of(one.name)))
                  : (Many) held;
          added.set(many.names.add(stream));
          return many;
        });
    return added.get();
  }

  void remove(String tag, String stream) {
    byTag.computeIfPresent(
        tag,
        (unused, held) -> {
          if (held instanceof Many many) {
            many.names.remove(stream);
            return many.names.isEmpty() ? null : many;
          }
          return held.equals(new One(stream)) ? null : held;
        });
  }

  Set<String> after(String tag, String name) {
    Streams held = byTag.get(tag);
    if (held instanceof Many many) {
      return many.names.tailSet(name, false);
    }
    return held instanceof One one && one.name.compareTo(name) > 0
        ? Set.of(one.name)
        : Collections.emptySet();
  }
}
