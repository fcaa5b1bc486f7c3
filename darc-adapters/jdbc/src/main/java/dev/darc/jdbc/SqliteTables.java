package dev.darc.jdbc;

import dev.darc.journal.Entry;
import dev.darc.journal.JournalException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Changes the tables of {@link SqliteSchema}, under the write lock. It remembers what it wrote for
 * as long as no other connection commits, so a steady stream of appends reads nothing back.
 */
final class SqliteTables {
  /** Every read of a stream scans up to this many events. */
  static final int MOST_UNINDEXED = 512;

  private static final int MOST_HEADS = 10_000;
  private static final long UNKNOWN = -1;

  private static final String PUT_STREAM =
      """
      INSERT INTO darc_streams (name, position, hash, snapshot, live_until, waiting, written)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
      ON CONFLICT (name) DO UPDATE
      SET position = ?2, hash = ?3, snapshot = ?4, live_until = ?5, waiting = ?6, written = ?7,
        wanted_by = 0""";

  private final Session session;
  private final Map<String, Locked> heads = new HashMap<>();
  private long dataVersion = UNKNOWN;
  private long lastEvent;
  private long lastIndexed;

  SqliteTables(Session session) {
    this.session = session;
  }

  /** Must start each transaction. */
  void catchUp() throws SQLException {
    long version = session.number("PRAGMA data_version").orElseThrow();
    if (version != dataVersion || heads.size() > MOST_HEADS) {
      forget();
      dataVersion = version;
    }
  }

  /** Must follow each rollback. */
  void forget() {
    heads.clear();
    lastEvent = UNKNOWN;
  }

  Map<String, Locked> heads(Set<String> names) throws SQLException {
    Map<String, Locked> found = new HashMap<>();
    for (String name : names) {
      if (!heads.containsKey(name)) {
        heads.put(name, Queries.locked(session, name));
      }
      found.put(name, heads.get(name));
    }
    return found;
  }

  void write(Rows rows) throws SQLException {
    findEnd();
    PreparedStatement events =
        session.prepare(
            "INSERT INTO darc_events (id, stream, position, hash, erased, payload) VALUES (?, ?, ?, ?, ?, ?)");
    for (Rows.EventRow row : rows.events()) {
      events.setLong(1, ++lastEvent);
      events.setString(2, row.stream());
      events.setLong(3, row.entry().position());
      events.setBytes(4, row.entry().hash().toBytes());
      events.setBoolean(5, row.entry().isErased());
      events.setBytes(6, row.entry().bytes());
      events.addBatch();
    }
    events.executeLargeBatch();
    PreparedStatement streams = session.prepare(PUT_STREAM);
    for (Rows.StreamRow row : rows.streams()) {
      streams.setString(1, row.head().stream());
      streams.setLong(2, row.head().position());
      streams.setBytes(3, row.head().hash().toBytes());
      streams.setLong(4, row.snapshot());
      streams.setLong(5, row.liveUntil());
      streams.setBoolean(6, row.waiting());
      streams.setLong(7, row.written());
      streams.addBatch();
      heads.put(row.head().stream(), new Locked(row.head(), Locked.NOBODY));
    }
    streams.executeLargeBatch();
    for (Rows.TagRow row : rows.tags()) {
      session.update(
          "INSERT OR IGNORE INTO darc_tags (tag, stream) VALUES (?, ?)", row.tag(), row.stream());
    }
    if (lastEvent - lastIndexed >= MOST_UNINDEXED) {
      index();
    }
  }

  /** A row that keeps its size is overwritten where it lies, and moves no other. */
  void erase(String stream, List<Entry> entries) throws SQLException {
    index();
    for (Entry entry : entries) {
      session.update(
          """
          UPDATE darc_events SET erased = 1, payload = ?
          WHERE id IN (SELECT event FROM darc_positions WHERE stream = ? AND position = ?)""",
          Stored.padded(entry.digest().toBytes(), entry.size()),
          stream,
          entry.position());
    }
  }

  void prune(String stream, long before) throws SQLException {
    index();
    String positions = "FROM darc_positions WHERE stream = ? AND position < ?";
    session.update(
        "DELETE FROM darc_events WHERE id IN (SELECT event " + positions + ")", stream, before);
    session.update("DELETE " + positions, stream, before);
    session.update("UPDATE darc_upkeep SET prunes = prunes + 1");
  }

  private void index() throws SQLException {
    findEnd();
    session.update(
        "INSERT OR IGNORE INTO darc_positions SELECT stream, position, id FROM darc_events WHERE id > ?",
        lastIndexed);
    session.update("UPDATE darc_upkeep SET last_indexed = ?", lastEvent);
    lastIndexed = lastEvent;
  }

  /** An id that was indexed is never used again, even if its row is gone. */
  private void findEnd() throws SQLException {
    if (lastEvent == UNKNOWN) {
      lastIndexed =
          session
              .number("SELECT last_indexed FROM darc_upkeep")
              .orElseThrow(
                  () ->
                      new JournalException(
                          "the table darc_upkeep has lost its row. Restore the journal from a backup"));
      lastEvent =
          Math.max(lastIndexed, session.number("SELECT max(id) FROM darc_events").orElse(0));
    }
  }
}
