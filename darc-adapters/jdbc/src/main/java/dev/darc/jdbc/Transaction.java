package dev.darc.jdbc;

import dev.darc.journal.Entry;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** One writing transaction. It takes its locks once, first. Closing rolls back what is left. */
interface Transaction extends AutoCloseable {
  /** Waits for the locks, and gives each stream as it then is. */
  Map<String, Locked> lock(Claims claims) throws SQLException;

  /** As {@link #lock}, but leaves out each stream that another transaction is using. */
  Map<String, Locked> lockThoseFree(Claims claims) throws SQLException;

  Session session();

  /** Replaces the payloads of these entries by their digests. */
  void erase(String stream, List<Entry> entries) throws SQLException;

  /** Deletes the entries before a position. */
  void prune(String stream, long before) throws SQLException;

  /** Writes the rows and commits them durably. */
  void commit(Rows rows) throws SQLException;

  /** Commits durably. */
  void commit() throws SQLException;

  @Override
  void close();
}
