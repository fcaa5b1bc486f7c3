package dev.darc.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.darc.journal.Hash;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The advisory locks that stand for some streams. Unlike a row's lock, one covers a stream that
 * does not exist yet, and sharing it writes nothing. Streams whose keys collide merely take turns.
 */
final class AdvisoryLocks {
  private final Map<String, Long> keys = new HashMap<>();

  /** Whether each is exclusive. Everyone locks in this order, so nobody deadlocks. */
  private final SortedMap<Long, Boolean> inOrder = new TreeMap<>();

  AdvisoryLocks(String schema, Claims claims) {
    for (String stream : claims.all()) {
      long key = keyOf(schema, stream);
      keys.put(stream, key);
      inOrder.merge(key, claims.written().contains(stream), Boolean::logicalOr);
    }
  }

  /** Every version of DARC that shares a journal must derive the same key. */
  static long keyOf(String schema, String stream) {
    return ByteBuffer.wrap(
            Hash.sha256(("darc\0" + schema + "\0" + stream).getBytes(UTF_8)).toBytes())
        .getLong();
  }

  Long[] keys() {
    return inOrder.keySet().toArray(Long[]::new);
  }

  Boolean[] exclusive() {
    return inOrder.values().toArray(Boolean[]::new);
  }

  List<String> streamsOf(List<Long> some) {
    return keys.keySet().stream().filter(stream -> some.contains(keys.get(stream))).toList();
  }
}
