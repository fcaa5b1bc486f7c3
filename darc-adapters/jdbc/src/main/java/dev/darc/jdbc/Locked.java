package dev.darc.jdbc;

import dev.darc.journal.StreamHead;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A stream as the holder of its lock sees it.
 *
 * @param wantedBy the node that has asked for the next {@linkplain Turns turn}, or {@link #NOBODY}
 */
record Locked(StreamHead head, long wantedBy) {
  static final long NOBODY = 0;

  static Locked absent(String stream) {
    return new Locked(StreamHead.empty(stream), NOBODY);
  }

  /** Reads the columns name, position, hash and wanted_by. */
  static Locked read(ResultSet row) throws SQLException {
    return new Locked(Stored.head(row), row.getLong(4));
  }
}
