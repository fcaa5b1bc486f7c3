package dev.darc.jdbc;

import dev.darc.journal.JournalException;
import java.sql.SQLException;
import java.util.List;

/** The tables in PostgreSQL. Names compare by character, whatever the database's collation. */
final class PostgresSchema {
  static final List<String> TABLES =
      List.of(
          "CREATE TABLE {schema}.darc_schema (version integer PRIMARY KEY)",
          """
          CREATE TABLE {schema}.darc_streams (
            name text COLLATE "C" PRIMARY KEY, position bigint NOT NULL, hash bytea NOT NULL,
            snapshot bigint NOT NULL, live_until bigint NOT NULL, waiting boolean NOT NULL,
            written bigint NOT NULL, wanted_by bigint NOT NULL DEFAULT 0)""",
          "CREATE INDEX darc_streams_waiting ON {schema}.darc_streams (name) WHERE waiting",
          """
          CREATE TABLE {schema}.darc_events (
            stream text COLLATE "C", position bigint, hash bytea NOT NULL,
            erased boolean NOT NULL, payload bytea NOT NULL, PRIMARY KEY (stream, position))""",
          // ANALYZE would copy sample payloads to the catalog, where erasing does not reach.
          "ALTER TABLE {schema}.darc_events ALTER payload SET STATISTICS 0",
          """
          CREATE TABLE {schema}.darc_tags (
            tag text COLLATE "C", stream text COLLATE "C", PRIMARY KEY (tag, stream))""",
          "CREATE INDEX darc_tags_stream ON {schema}.darc_tags (stream)");

  private static final String JOURNALS_ON_PATH =
      """
      SELECT schemaname FROM pg_catalog.pg_tables
      WHERE tablename = 'darc_schema' AND schemaname = ANY (current_schemas(false))""";

  /** No stream has this name. */
  private static final String CREATION = "";

  private PostgresSchema() {}

  /** The schema in which unqualified tables would be made. */
  static String current(Session session) throws SQLException {
    return session
        .query(
            "SELECT current_schema() WHERE current_schema() IS NOT NULL", row -> row.getString(1))
        .stream()
        .findFirst()
        .orElseThrow(
            () ->
                new JournalException(
                    "no schema on the search path exists and is open to this user. Create it first"));
  }

  static void prepare(PostgresDatabase database, IfAbsent ifAbsent) throws SQLException {
    if (database.read(session -> existsAndFits(session, database.schema()))) {
      return;
    }
    if (ifAbsent == IfAbsent.REFUSE) {
      throw new JournalException(
          "the schema "
              + database.schema()
              + " holds no DARC journal. Check the database and the schema");
    }
    try (PostgresTransaction tx = database.begin(Deadline.after(database.patience()))) {
      tx.lockWithoutReading(Claims.toWrite(CREATION));
      if (!existsAndFits(tx.session(), database.schema())) {
        Schema.create(tx.session(), TABLES);
        tx.commit();
      }
    }
  }

  /** A new schema early on the path must not replace a journal by an empty one. */
  private static boolean existsAndFits(Session session, String schema) throws SQLException {
    List<String> journals = session.query(JOURNALS_ON_PATH, row -> row.getString(1));
    if (journals.contains(schema)) {
      Schema.check(session);
    } else if (!journals.isEmpty()) {
      throw new JournalException(
          "the current schema is %s, but %s, later on the search path, holds a journal. Put only the one that you mean on the path"
              .formatted(schema, journals.get(0)));
    }
    return journals.contains(schema);
  }
}
