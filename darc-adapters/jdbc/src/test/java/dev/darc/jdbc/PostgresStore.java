package dev.darc.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HexFormat;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.postgresql.ds.PGSimpleDataSource;

/** A schema of its own, on the server that {@code .ci/postgres start} announces. */
final class PostgresStore extends SqlStore {
  final String schema = "darc_test_" + UUID.randomUUID().toString().replace("-", "");
  private DataSource pool;

  /** Skips the test if the variable is not set. In CI, that fails it. */
  static String variable(String name) {
    String value = System.getenv(name);
    boolean isSet = value != null && !value.isBlank();
    if (!isSet && "true".equals(System.getenv("CI"))) {
      throw new AssertionError(name + " must be set in CI. Run .ci/postgres start");
    }
    Assumptions.assumeTrue(isSet, name + " is not set");
    return value;
  }

  static PGSimpleDataSource unpooled(String schema) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(variable("DARC_TEST_POSTGRES_URL"));
    source.setCurrentSchema(schema);
    source.setApplicationName(schema);
    return source;
  }

  static HikariDataSource pooled(DataSource source) {
    HikariDataSource pool = new HikariDataSource();
    pool.setDataSource(source);
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(8);
    pool.setConnectionTimeout(5000);
    return pool;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    pool = closeLater(pooled(unpooled(schema)));
    execute("CREATE SCHEMA " + schema);
    closeLater(
        () -> {
          // The pool's connections may have died with a restart.
          try (Connection connection = unpooled(schema).getConnection();
              Statement statement = connection.createStatement()) {
            statement.execute("DROP SCHEMA " + schema + " CASCADE");
          }
        });
  }

  DataSource pool() {
    return pool;
  }

  int waitingForLocks() {
    return column(
            "SELECT pid FROM pg_stat_activity WHERE wait_event = 'advisory' AND application_name = '"
                + schema
                + "'")
        .size();
  }

  Journal open(DataSource source, Duration patience) {
    return closeLater(
        new JdbcJournal(PostgresDatabase.open(source, IfAbsent.CREATE, patience), key));
  }

  @Override
  Database database(Duration patience) {
    return PostgresDatabase.open(pool, IfAbsent.CREATE, patience);
  }

  @Override
  Journal open(JournalKey key) {
    return closeLater(JdbcJournal.postgres(pool, key));
  }

  @Override
  Journal openExisting() {
    return closeLater(JdbcJournal.existingPostgres(pool, key));
  }

  @Override
  Connection connect() throws SQLException {
    return pool.getConnection();
  }

  @Override
  void refuseEventsOf(String stream) {
    execute(
        "ALTER TABLE darc_events ADD CONSTRAINT refuse CHECK (stream <> '%s')".formatted(stream));
  }

  @Override
  String literal(byte[] bytes) {
    return "'\\x" + HexFormat.of().formatHex(bytes) + "'";
  }
}
