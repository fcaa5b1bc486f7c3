package dev.darc.jdbc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.journal.Entry;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * The connection that writes, which is one transaction after another. Each holds the file's write
 * lock, and so has every stream to itself.
 */
final class SqliteWriter implements Transaction {
  private final Semaphore turn = new Semaphore(1, true);
  private final Session session;
  private final SqliteTables tables;
  private boolean committed;
  private boolean shutDown;

  SqliteWriter(Session session) {
    this.session = session;
    tables = new SqliteTables(session);
  }

  Transaction begin(Deadline deadline) throws SQLException {
    takeTurn(deadline);
    committed = false;
    try {
      SqliteFile.whenFree(session, deadline, same -> same.prepare("BEGIN IMMEDIATE").execute());
      tables.catchUp();
      return this;
    } catch (Throwable e) {
      close();
      throw e;
    }
  }

  @CanIgnoreReturnValue
  <T> T outsideTransaction(Deadline deadline, Session.Work<T> work) throws SQLException {
    takeTurn(deadline);
    try {
      return SqliteFile.whenFree(session, deadline, work);
    } finally {
      turn.release();
    }
  }

  @Override
  public Map<String, Locked> lock(Claims claims) throws SQLException {
    return tables.heads(claims.all());
  }

  @Override
  public Map<String, Locked> lockThoseFree(Claims claims) throws SQLException {
    return lock(claims);
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public void erase(String stream, List<Entry> entries) throws SQLException {
    tables.erase(stream, entries);
  }

  @Override
  public void prune(String stream, long before) throws SQLException {
    tables.prune(stream, before);
  }

  @Override
  public void commit(Rows rows) throws SQLException {
    tables.write(rows);
    commit();
  }

  @Override
  public void commit() throws SQLException {
    session.update("COMMIT");
    committed = true;
  }

  @Override
  public void close() {
    try {
      if (!committed) {
        tables.forget();
        session.forgetStatements();
        session.update("ROLLBACK");
      }
    } catch (SQLException e) {
      // After most failures SQLite has rolled back already, and says so.
      session.forgetStatements();
    } finally {
      turn.release();
    }
  }

  void shutDown() {
    turn.acquireUninterruptibly();
    shutDown = true;
    session.close();
    turn.release();
  }

  private void takeTurn(Deadline deadline) throws SQLException {
    deadline.acquire(turn);
    if (shutDown) {
      turn.release();
      throw Failures.closed();
    }
  }
}
