package dev.darc.jdbc;

import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalException;
import dev.darc.journal.JournalKey;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import dev.darc.journal.Tail;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * A journal in SQLite or PostgreSQL. An append is on disk before it returns, and any number of
 * runtimes, in one process or many, can share a journal and stay exact.
 *
 * <pre>{@code
 * Darc darc = Darc.on(JdbcJournal.sqlite(Path.of("darc.db")));
 * }</pre>
 *
 * <p>It starts no thread. Waits for locks and for the network are bounded, and an interrupt does
 * not cut an append short: the caller learns what became of it, and stays interrupted. Its
 * exceptions quote no payload, URL or password.
 */
public final class JdbcJournal implements Journal {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Database database;
  private final JournalKey key;
  private final Appender appender;

  JdbcJournal(Database database, JournalKey key) {
    this.database = database;
    this.key = key;
    appender = new Appender(database);
  }

  /**
   * Opens the journal in a file on a local disk, or starts one there. Its key is kept beside it, in
   * a file that only the owner can read, named as the database with {@code .key} added. Back up
   * both.
   *
   * @throws JournalException if the directory is missing, the file is no database or has newer
   *     tables, or it holds events and the key file is gone
   */
  public static JdbcJournal sqlite(Path file) {
    return withKeyFile(file, IfAbsent.CREATE);
  }

  /** As {@link #sqlite(Path)}, with a key that the app keeps. No key file is read or written. */
  public static JdbcJournal sqlite(Path file, JournalKey key) {
    Objects.requireNonNull(key);
    return new JdbcJournal(SqliteDatabase.open(file, IfAbsent.CREATE, PATIENCE), key);
  }

  /**
   * Opens the journal in the current schema of the source's connections, or starts one there.
   *
   * @param source a pool of connections to the primary server, which take no part in the app's own
   *     transactions. Closing the journal leaves it open
   * @throws JournalException if the server cannot be reached, or the tables are newer
   */
  public static JdbcJournal postgres(DataSource source, JournalKey key) {
    Objects.requireNonNull(key);
    return new JdbcJournal(PostgresDatabase.open(source, IfAbsent.CREATE, PATIENCE), key);
  }

  /**
   * As {@link #sqlite(Path)}, but creates nothing, so a mistyped path is not taken for an empty
   * journal.
   *
   * @throws JournalException also if there is no journal there, or no key file
   */
  public static JdbcJournal existingSqlite(Path file) {
    return withKeyFile(file, IfAbsent.REFUSE);
  }

  /** As {@link #existingSqlite(Path)}, with a key that the app keeps. */
  public static JdbcJournal existingSqlite(Path file, JournalKey key) {
    Objects.requireNonNull(key);
    return new JdbcJournal(SqliteDatabase.open(file, IfAbsent.REFUSE, PATIENCE), key);
  }

  /**
   * As {@link #postgres}, but creates nothing.
   *
   * @throws JournalException also if the schema holds no journal
   */
  public static JdbcJournal existingPostgres(DataSource source, JournalKey key) {
    Objects.requireNonNull(key);
    return new JdbcJournal(PostgresDatabase.open(source, IfAbsent.REFUSE, PATIENCE), key);
  }

  @Override
  public JournalKey key() {
    return key;
  }

  @Override
  public boolean append(Append append) {
    return appender.append(append);
  }

  @Override
  public Tail tail(String stream, long after) {
    return query(session -> Queries.tail(session, stream, after));
  }

  @Override
  public List<Entry> read(String stream, long after, int max) {
    return max <= 0 ? List.of() : query(session -> Queries.entries(session, stream, after, max));
  }

  @Override
  public List<StreamHead> find(StreamQuery query, String afterName, int max) {
    return max <= 0 ? List.of() : query(Search.of(query, afterName, max)::run);
  }

  /**
   * {@inheritDoc}
   *
   * <p>PostgreSQL keeps old versions of rows until it vacuums. On SQLite, the first erasure after a
   * prune rewrites the file, and appends wait meanwhile.
   */
  @Override
  public void erase(String stream, long before) {
    new Forgetting(database, stream, before).erase();
  }

  @Override
  public void prune(String stream, long before) {
    new Forgetting(database, stream, before).prune();
  }

  @Override
  public void close() {
    database.close();
  }

  @Override
  public String toString() {
    return database.toString();
  }

  private <T> T query(Session.Work<T> work) {
    try {
      return database.read(work);
    } catch (SQLException | RuntimeException e) {
      throw Failures.of(database + " cannot be read", e);
    }
  }

  private static JdbcJournal withKeyFile(Path file, IfAbsent ifAbsent) {
    SqliteDatabase database = SqliteDatabase.open(file, ifAbsent, PATIENCE);
    try {
      return new JdbcJournal(database, KeyFile.of(database, ifAbsent));
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }
}
