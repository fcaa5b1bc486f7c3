package dev.darc.jdbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * One schema of a PostgreSQL database. It is fixed at opening, so a later change of the search path
 * moves nothing. No connection is kept between operations.
 */
final class PostgresDatabase implements Database {
  private final DataSource source;
  private final String schema;
  private final Duration patience;
  private volatile boolean closed;

  private PostgresDatabase(DataSource source, String schema, Duration patience) {
    this.source = source;
    this.schema = schema;
    this.patience = patience;
  }

  static PostgresDatabase open(DataSource source, IfAbsent ifAbsent, Duration patience) {
    Objects.requireNonNull(source);
    try {
      String schema =
          new PostgresDatabase(source, "pg_catalog", patience).read(PostgresSchema::current);
      PostgresDatabase database = new PostgresDatabase(source, schema, patience);
      PostgresSchema.prepare(database, ifAbsent);
      return database;
    } catch (SQLException | RuntimeException e) {
      throw Failures.of("the journal in PostgreSQL cannot be opened", e);
    }
  }

  String schema() {
    return schema;
  }

  /** Tries twice, since a pool may hand out a connection that died while it was idle. */
  @Override
  public <T> T read(Session.Work<T> work) throws SQLException {
    try (Interruption held = Interruption.holdBack()) {
      try (Loan loan = borrow()) {
        return work.run(loan.session());
      } catch (SQLException e) {
        if (!Failures.isLostConnection(e)) {
          throw e;
        }
      }
      held.absorb();
      try (Loan loan = borrow()) {
        return work.run(loan.session());
      }
    }
  }

  @Override
  public PostgresTransaction begin(Deadline deadline) throws SQLException {
    return new PostgresTransaction(borrow(), schema, patience);
  }

  /** Old versions of rows are the server's to vacuum. */
  @Override
  public void scrub() {}

  @Override
  public boolean mayResurface(Exception commitFailure) {
    return false;
  }

  @Override
  public Duration patience() {
    return patience;
  }

  /** A wait for the network is never worth a processor. */
  @Override
  public Duration longestBusyWait() {
    return Duration.ZERO;
  }

  @Override
  public void close() {
    closed = true;
  }

  @Override
  public String toString() {
    return "the journal in the PostgreSQL schema " + schema;
  }

  /** The server's own limits are shorter, so silence for this long is the network's. */
  private Loan borrow() throws SQLException {
    if (closed) {
      throw Failures.closed();
    }
    String quoted = '"' + schema.replace("\"", "\"\"") + '"';
    return Loan.of(
        new Session(source.getConnection(), quoted, "darc_events"), patience.multipliedBy(2));
  }
}
