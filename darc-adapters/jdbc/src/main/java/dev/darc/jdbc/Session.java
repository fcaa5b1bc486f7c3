package dev.darc.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A connection and its prepared statements, for one thread at a time. In SQL, {@code {schema}} is
 * the journal's schema, and {@code {entries}} the relation that finds events by stream and
 * position.
 */
final class Session {
  private static final int MOST_STATEMENTS = 64;

  @FunctionalInterface
  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  @FunctionalInterface
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final String schema;
  private final String entries;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Session(Connection connection, String schema, String entries) {
    this.connection = connection;
    this.schema = schema;
    this.entries = entries;
  }

  Connection connection() {
    return connection;
  }

  /** The statement, which stays this session's to close. */
  PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      if (statements.size() == MOST_STATEMENTS) {
        forgetStatements();
      }
      statement =
          connection.prepareStatement(
              sql.replace("{entries}", "{schema}." + entries).replace("{schema}", schema));
      statements.put(sql, statement);
    }
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  void update(String sql, Object... parameters) throws SQLException {
    prepare(sql, parameters).execute();
  }

  <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
    return all(prepare(sql, parameters).executeQuery(), reader);
  }

  /** The first column of the first row. */
  OptionalLong number(String sql, Object... parameters) throws SQLException {
    try (ResultSet rows = prepare(sql, parameters).executeQuery()) {
      return rows.next() ? OptionalLong.of(rows.getLong(1)) : OptionalLong.empty();
    }
  }

  /** Reads the rows, and closes them. */
  static <T> List<T> all(ResultSet rows, RowReader<T> reader) throws SQLException {
    try (rows) {
      List<T> values = new ArrayList<>();
      while (rows.next()) {
        values.add(reader.read(rows));
      }
      return values;
    }
  }

  /** A statement that failed may be unusable, or still hold half a batch. */
  void forgetStatements() {
    statements.values().forEach(Session::closeQuietly);
    statements.clear();
  }

  void close() {
    forgetStatements();
    closeQuietly(connection);
  }

  private static void closeQuietly(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Exception ignored) {
      // The answer is known by now, and a failure to close must not replace it.
    }
  }
}
