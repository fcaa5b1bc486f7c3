package dev.darc.jdbc;

import dev.darc.journal.Entry;
import dev.darc.journal.StreamHead;
import dev.darc.journal.Tail;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Reads streams. Each answer comes from one statement, and so is of one instant. */
final class Queries {
  private static final String ENTRIES =
      """
      SELECT position, hash, payload, erased FROM {entries}
      WHERE stream = ? AND position > ? ORDER BY position LIMIT ?""";

  /** The head is the row with no payload. */
  private static final String TAIL =
      """
      SELECT position, hash, payload, erased FROM {entries}
      WHERE stream = ? AND position > coalesce(
        (SELECT snapshot - 1 FROM {schema}.darc_streams WHERE name = ? AND snapshot > ?), ?)
      UNION ALL
      SELECT position, hash, NULL, FALSE FROM {schema}.darc_streams WHERE name = ?""";

  private Queries() {}

  /** The head of each stream, whether or not it exists. */
  static Map<String, StreamHead> heads(Session session, Collection<String> names)
      throws SQLException {
    String sql =
        "SELECT name, position, hash FROM {schema}.darc_streams WHERE name IN (?"
            + ", ?".repeat(names.size() - 1)
            + ")";

    Map<String, StreamHead> heads = new HashMap<>();
    session
        .query(sql, Stored::head, names.toArray())
        .forEach(head -> heads.put(head.stream(), head));
    names.forEach(name -> heads.computeIfAbsent(name, StreamHead::empty));
    return heads;
  }

  static Locked locked(Session session, String stream) throws SQLException {
    List<Locked> found =
        session.query(
            "SELECT name, position, hash, wanted_by FROM {schema}.darc_streams WHERE name = ?",
            Locked::read,
            stream);
    return found.isEmpty() ? Locked.absent(stream) : found.get(0);
  }

  static List<Entry> entries(Session session, String stream, long after, int max)
      throws SQLException {
    return session.query(ENTRIES, row -> Stored.entry(stream, row), stream, after, max);
  }

  static OptionalLong firstPosition(Session session, String stream) throws SQLException {
    return session.number(
        "SELECT position FROM {entries} WHERE stream = ? ORDER BY position LIMIT 1", stream);
  }

  static Tail tail(Session session, String stream, long after) throws SQLException {
    StreamHead head = StreamHead.empty(stream);
    List<Entry> entries = new ArrayList<>();
    try (ResultSet row =
        session.prepare(TAIL, stream, stream, after, after, stream).executeQuery()) {
      while (row.next()) {
        byte[] payload = row.getBytes(3);
        if (row.wasNull()) {
          head = Stored.head(stream, row.getLong(1), row.getBytes(2));
        } else {
          entries.add(Stored.entry(stream, row, payload));
        }
      }
    }
    entries.sort(Comparator.comparingLong(Entry::position));
    if (head.position() == 0 && !entries.isEmpty()) {
      throw Stored.damaged(stream, entries.get(0).position(), "the stream has events and no head");
    }
    return new Tail(head, entries);
  }
}
