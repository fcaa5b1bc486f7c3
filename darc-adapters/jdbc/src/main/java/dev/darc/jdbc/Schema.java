package dev.darc.jdbc;

import dev.darc.journal.JournalException;
import java.sql.SQLException;
import java.util.List;

/** The version of the tables, which is apart from the format of the events in them. */
final class Schema {
  static final int VERSION = 1;

  private Schema() {}

  static void create(Session session, List<String> statements) throws SQLException {
    for (String statement : statements) {
      session.update(statement);
    }
    session.update("INSERT INTO {schema}.darc_schema (version) VALUES (?)", VERSION);
  }

  static void check(Session session) throws SQLException {
    long version = session.number("SELECT max(version) FROM {schema}.darc_schema").orElse(0);
    if (version > VERSION) {
      throw new JournalException(
          "its tables are of version %d, and this version of DARC knows version %d. Upgrade DARC"
              .formatted(version, VERSION));
    }
    if (version < VERSION) {
      throw new JournalException(
          "the table darc_schema has lost its version. Restore the journal from a backup");
    }
  }
}
