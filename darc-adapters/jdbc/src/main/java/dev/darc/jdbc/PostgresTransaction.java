package dev.darc.jdbc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.journal.Entry;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Two-phase locking, in two round trips: one begins, locks and reads the heads, and the other
 * writes and commits. At READ COMMITTED each statement takes a new snapshot, so the heads are read
 * as of after the locks. Every setting ends with the transaction.
 */
final class PostgresTransaction implements Transaction {
  /** A node that freezes loses its locks before those who wait for them give up. */
  private static final String BEGIN =
      """
      BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE;
      SELECT set_config('statement_timeout', ?, true), set_config('lock_timeout', '0', true),
        set_config('idle_in_transaction_session_timeout', ?, true),
        set_config('synchronous_commit',
          CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END,
          true);
      """;

  private static final String WAIT =
      """
      SELECT CASE WHEN exclusive THEN pg_advisory_xact_lock(key) ELSE pg_advisory_xact_lock_shared(key) END
      FROM unnest(?::bigint[], ?::boolean[]) AS locks (key, exclusive)""";

  /** Gives the keys that it could not have. */
  private static final String TRY =
      """
      SELECT key FROM unnest(?::bigint[], ?::boolean[]) AS locks (key, exclusive)
      WHERE NOT CASE WHEN exclusive THEN pg_try_advisory_xact_lock(key)
        ELSE pg_try_advisory_xact_lock_shared(key) END""";

  private static final String HEADS =
      "; SELECT name, position, hash, wanted_by FROM {schema}.darc_streams WHERE name = ANY (?::text[])";

  private static final String WRITE_AND_COMMIT =
      """
      WITH events AS (
        INSERT INTO {schema}.darc_events (stream, position, hash, erased, payload)
        SELECT * FROM unnest(?::text[], ?::bigint[], ?::bytea[], ?::boolean[], ?::bytea[])),
      tags AS (
        INSERT INTO {schema}.darc_tags (tag, stream)
        SELECT * FROM unnest(?::text[], ?::text[]) ON CONFLICT DO NOTHING)
      INSERT INTO {schema}.darc_streams (name, position, hash, snapshot, live_until, waiting, written)
      SELECT * FROM unnest(?::text[], ?::bigint[], ?::bytea[], ?::bigint[], ?::bigint[], ?::boolean[], ?::bigint[])
      ON CONFLICT (name) DO UPDATE
      SET position = excluded.position, hash = excluded.hash, snapshot = excluded.snapshot,
        live_until = excluded.live_until, waiting = excluded.waiting, written = excluded.written,
        wanted_by = 0;
      COMMIT""";

  private static final String ERASE =
      """
      UPDATE {schema}.darc_events e SET erased = true, payload = d.digest
      FROM unnest(?::bigint[], ?::bytea[]) AS d (position, digest)
      WHERE e.stream = ? AND e.position = d.position""";

  private final Loan loan;
  private final String schema;
  private final Duration patience;
  private boolean committed;

  PostgresTransaction(Loan loan, String schema, Duration patience) {
    this.loan = loan;
    this.schema = schema;
    this.patience = patience;
  }

  @Override
  public Map<String, Locked> lock(Claims claims) throws SQLException {
    return heads(
        begin(WAIT + HEADS, new AdvisoryLocks(schema, claims), texts(claims.all(), name -> name)),
        claims);
  }

  @Override
  public Map<String, Locked> lockThoseFree(Claims claims) throws SQLException {
    AdvisoryLocks locks = new AdvisoryLocks(schema, claims);
    Statement results = begin(TRY + HEADS, locks, texts(claims.all(), name -> name));
    List<Long> taken = Session.all(results.getResultSet(), row -> row.getLong(1));
    Map<String, Locked> heads = heads(results, claims);
    locks.streamsOf(taken).forEach(heads::remove);
    return heads;
  }

  /** As {@link #lock}, before there are tables. */
  void lockWithoutReading(Claims claims) throws SQLException {
    begin(WAIT, new AdvisoryLocks(schema, claims));
  }

  @Override
  public Session session() {
    return loan.session();
  }

  @Override
  public void erase(String stream, List<Entry> entries) throws SQLException {
    session()
        .update(
            ERASE,
            numbers(entries, Entry::position),
            bytes(entries, entry -> entry.digest().toBytes()),
            stream);
  }

  @Override
  public void prune(String stream, long before) throws SQLException {
    session()
        .update(
            "DELETE FROM {schema}.darc_events WHERE stream = ? AND position < ?", stream, before);
  }

  @Override
  public void commit(Rows rows) throws SQLException {
    session()
        .update(
            WRITE_AND_COMMIT,
            texts(rows.events(), Rows.EventRow::stream),
            numbers(rows.events(), row -> row.entry().position()),
            bytes(rows.events(), row -> row.entry().hash().toBytes()),
            flags(rows.events(), row -> row.entry().isErased()),
            bytes(rows.events(), row -> row.entry().bytes()),
            texts(rows.tags(), Rows.TagRow::tag),
            texts(rows.tags(), Rows.TagRow::stream),
            texts(rows.streams(), row -> row.head().stream()),
            numbers(rows.streams(), row -> row.head().position()),
            bytes(rows.streams(), row -> row.head().hash().toBytes()),
            numbers(rows.streams(), Rows.StreamRow::snapshot),
            numbers(rows.streams(), Rows.StreamRow::liveUntil),
            flags(rows.streams(), Rows.StreamRow::waiting),
            numbers(rows.streams(), Rows.StreamRow::written));
    committed = true;
  }

  @Override
  public void commit() throws SQLException {
    session().update("COMMIT");
    committed = true;
  }

  @Override
  public void close() {
    try (loan) {
      if (!committed) {
        loan.rollBack();
      }
    }
  }

  /** Gives the statement, at the result of the locking. */
  @CanIgnoreReturnValue
  private Statement begin(String locking, AdvisoryLocks locks, Array... more) throws SQLException {
    List<Object> parameters = new ArrayList<>();
    parameters.add(Long.toString(patience.toMillis()));
    parameters.add(Long.toString(patience.toMillis() / 2));
    parameters.add(array("int8", locks.keys()));
    parameters.add(array("bool", locks.exclusive()));
    Collections.addAll(parameters, more);
    PreparedStatement statement = session().prepare(BEGIN + locking, parameters.toArray());
    statement.execute();
    statement.getMoreResults();
    statement.getMoreResults();
    return statement;
  }

  private static Map<String, Locked> heads(Statement results, Claims claims) throws SQLException {
    results.getMoreResults();
    Map<String, Locked> streams = new HashMap<>();
    Session.all(results.getResultSet(), Locked::read)
        .forEach(found -> streams.put(found.head().stream(), found));
    claims.all().forEach(name -> streams.computeIfAbsent(name, Locked::absent));
    return streams;
  }

  private <T> Array texts(Collection<T> rows, Function<T, String> column) throws SQLException {
    return array("text", rows.stream().map(column).toArray(String[]::new));
  }

  private <T> Array numbers(Collection<T> rows, Function<T, Long> column) throws SQLException {
    return array("int8", rows.stream().map(column).toArray(Long[]::new));
  }

  private <T> Array flags(Collection<T> rows, Function<T, Boolean> column) throws SQLException {
    return array("bool", rows.stream().map(column).toArray(Boolean[]::new));
  }

  private <T> Array bytes(Collection<T> rows, Function<T, byte[]> column) throws SQLException {
    return array("bytea", rows.stream().map(column).toArray(byte[][]::new));
  }

  private Array array(String type, Object[] values) throws SQLException {
    return session().connection().createArrayOf(type, values);
  }
}
