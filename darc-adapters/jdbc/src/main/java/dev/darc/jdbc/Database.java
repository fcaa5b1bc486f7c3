package dev.darc.jdbc;

import java.sql.SQLException;
import java.time.Duration;

/** What differs between SQLite and PostgreSQL. Its {@code toString} names it in messages. */
interface Database {
  /** Runs queries, each of which sees what is committed at one instant. It waits for no writer. */
  <T> T read(Session.Work<T> work) throws SQLException;

  /** Starts a transaction, which one thread uses and closes. */
  Transaction begin(Deadline deadline) throws SQLException;

  /** Removes the copies of erased payloads that are outside the tables, as far as it can. */
  void scrub() throws SQLException;

  /** Whether a commit that failed in this way may yet appear, though nobody can see it now. */
  boolean mayResurface(Exception commitFailure);

  /** How long one wait may last. */
  Duration patience();

  /** How long a caller may stay awake for a commit, rather than sleep. */
  Duration longestBusyWait();

  void close();
}
