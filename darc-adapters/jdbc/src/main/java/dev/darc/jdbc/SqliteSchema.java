package dev.darc.jdbc;

import dev.darc.journal.JournalException;
import java.sql.SQLException;
import java.util.List;

/**
 * The tables in SQLite. A commit costs what it dirties, so events are laid down in the order in
 * which they arrive, and sixteen streams share a page or two. An index by stream would dirty a page
 * for each, so {@code darc_positions} is filled in bulk, and the view {@code darc_entries} adds the
 * few events that it still lacks.
 */
final class SqliteSchema {
  private static final List<String> TABLES =
      List.of(
          "CREATE TABLE darc_schema (version INTEGER NOT NULL) STRICT",
          """
          CREATE TABLE darc_streams (
            name TEXT NOT NULL UNIQUE, position INTEGER NOT NULL, hash BLOB NOT NULL,
            snapshot INTEGER NOT NULL, live_until INTEGER NOT NULL, waiting INTEGER NOT NULL,
            written INTEGER NOT NULL, wanted_by INTEGER NOT NULL DEFAULT 0) STRICT""",
          "CREATE INDEX darc_streams_waiting ON darc_streams (name) WHERE waiting",
          """
          CREATE TABLE darc_events (
            id INTEGER PRIMARY KEY, stream TEXT NOT NULL, position INTEGER NOT NULL,
            hash BLOB NOT NULL, erased INTEGER NOT NULL, payload BLOB NOT NULL) STRICT""",
          """
          CREATE TABLE darc_tags (
            tag TEXT NOT NULL, stream TEXT NOT NULL, PRIMARY KEY (tag, stream)) STRICT, WITHOUT ROWID""",
          "CREATE INDEX darc_tags_stream ON darc_tags (stream)",
          """
          CREATE TABLE darc_positions (
            stream TEXT NOT NULL, position INTEGER NOT NULL, event INTEGER NOT NULL,
            PRIMARY KEY (stream, position, event)) STRICT, WITHOUT ROWID""",
          "CREATE TABLE darc_upkeep (last_indexed INTEGER NOT NULL, prunes INTEGER NOT NULL, prunes_vacuumed INTEGER NOT NULL) STRICT",
          "INSERT INTO darc_upkeep VALUES (0, 0, 0)",
          """
          CREATE VIEW darc_entries AS
            SELECT e.id, p.stream, p.position, e.hash, e.erased, e.payload
            FROM darc_positions p CROSS JOIN darc_events e
            WHERE e.id = p.event AND e.stream = p.stream AND e.position = p.position
            UNION ALL
            SELECT id, stream, position, hash, erased, payload FROM darc_events
            WHERE id > (SELECT last_indexed FROM darc_upkeep)""");

  private SqliteSchema() {}

  /** Checks before it changes anything, so a file that is refused stays as it was. */
  static void prepare(SqliteWriter writer, IfAbsent ifAbsent, Deadline deadline)
      throws SQLException {
    Session session = writer.session();
    boolean exists = SqliteFile.whenFree(session, deadline, SqliteSchema::existsAndFits);
    if (!exists && ifAbsent == IfAbsent.REFUSE) {
      throw new JournalException("the file holds no DARC journal. Check the path");
    }
    SqliteFile.configureWriter(session, deadline);
    if (!exists) {
      try (Transaction tx = writer.begin(deadline)) {
        if (!existsAndFits(session)) {
          Schema.create(session, TABLES);
          tx.commit();
        }
      }
    }
  }

  private static boolean existsAndFits(Session session) throws SQLException {
    boolean exists =
        session.number("SELECT 1 FROM sqlite_schema WHERE name = 'darc_schema'").isPresent();
    if (exists) {
      Schema.check(session);
    }
    return exists;
  }
}
