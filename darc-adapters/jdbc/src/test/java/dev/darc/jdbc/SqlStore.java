package dev.darc.jdbc;

import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;

/** A store whose tables a test can also reach behind the journal's back. */
abstract class SqlStore extends Store {
  abstract Database database(Duration patience);

  abstract Journal open(JournalKey key);

  abstract Journal openExisting();

  abstract Connection connect() throws SQLException;

  /** Makes the database refuse every event of one stream. */
  abstract void refuseEventsOf(String stream);

  @Override
  Journal open() {
    return open(key);
  }

  Journal open(Duration patience) {
    return closeLater(new JdbcJournal(database(patience), key));
  }

  void execute(String... statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  List<String> column(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return Session.all(statement.executeQuery(sql), row -> row.getString(1));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A binary literal. */
  abstract String literal(byte[] bytes);
}
