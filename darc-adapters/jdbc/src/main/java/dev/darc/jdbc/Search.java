package dev.darc.jdbc;

import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link StreamQuery} as SQL that walks the narrowest index, in the order of names. */
record Search(String sql, List<Object> parameters) {
  private static final String STREAMS = "{schema}.darc_streams s";

  static Search of(StreamQuery query, String afterName, int max) {
    List<Object> parameters = new ArrayList<>(List.of(afterName));
    StringBuilder sql = new StringBuilder("SELECT s.name, s.position, s.hash FROM ");
    String name = "s.name";
    if (query.waiting()) {
      sql.append(STREAMS + " WHERE s.waiting AND s.name > ?");
      and(
          sql,
          parameters,
          "EXISTS (SELECT 1 FROM {schema}.darc_tags t WHERE t.tag = ? AND t.stream = s.name)",
          query.tag());
    } else if (query.tag() != null) {
      // SQLite keeps the order of a cross join.
      name = "t.stream";
      sql.append(
          "{schema}.darc_tags t CROSS JOIN "
              + STREAMS
              + " WHERE s.name = t.stream AND t.stream > ?");
      and(sql, parameters, "t.tag = ?", query.tag());
    } else {
      sql.append(STREAMS + " WHERE s.name > ?");
    }
    and(
        sql,
        parameters,
        "s.live_until > ?",
        query.liveAt() == null ? null : Micros.floor(query.liveAt()));
    and(
        sql,
        parameters,
        "s.live_until <= ?",
        query.overBy() == null ? null : Micros.floor(query.overBy()));
    and(
        sql,
        parameters,
        "s.written >= ?",
        query.writtenSince() == null ? null : Micros.ceiling(query.writtenSince()));
    parameters.add(max);
    return new Search(sql + " ORDER BY " + name + " LIMIT ?", parameters);
  }

  List<StreamHead> run(Session session) throws SQLException {
    return session.query(sql, Stored::head, parameters.toArray());
  }

  private static void and(
      StringBuilder sql, List<Object> parameters, String condition, @Nullable Object value) {
    if (value != null) {
      sql.append(" AND ").append(condition);
      parameters.add(value);
    }
  }
}
