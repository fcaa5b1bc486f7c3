package dev.darc.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * One of the app's connections, which goes back with the settings that it came with. Meanwhile the
 * driver starts no transaction itself, so that BEGIN and COMMIT can travel with other statements.
 */
record Loan(Session session, boolean autoCommit, int networkTimeout) implements AutoCloseable {
  private static final Executor SAME_THREAD = Runnable::run;

  static Loan of(Session session, Duration longestSilence) throws SQLException {
    Connection connection = session.connection();
    try {
      Loan loan = new Loan(session, connection.getAutoCommit(), connection.getNetworkTimeout());
      connection.setNetworkTimeout(SAME_THREAD, Math.toIntExact(longestSilence.toMillis()));
      connection.setAutoCommit(true);
      return loan;
    } catch (SQLException | RuntimeException e) {
      abort(connection);
      session.close();
      throw e;
    }
  }

  /** Ends an open transaction, by ending the connection if there is no other way. */
  void rollBack() {
    try {
      session.update("ROLLBACK");
    } catch (SQLException | RuntimeException e) {
      abort(session.connection());
    }
  }

  @Override
  public void close() {
    try {
      session.connection().setAutoCommit(autoCommit);
      session.connection().setNetworkTimeout(SAME_THREAD, networkTimeout);
    } catch (SQLException | RuntimeException e) {
      abort(session.connection());
    } finally {
      session.close();
    }
  }

  private static void abort(Connection connection) {
    try {
      connection.abort(SAME_THREAD);
    } catch (SQLException | RuntimeException ignored) {
      // It is closed already.
    }
  }
}
