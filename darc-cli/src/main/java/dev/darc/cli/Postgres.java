package dev.darc.cli;

import com.zaxxer.hikari.HikariDataSource;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens a journal by its URL. The driver's own messages quote the URL, so none is shown. */
final class Postgres {
  static final String FORM =
      "a URL like jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&currentSchema=SCHEMA";

  private static final Pattern HAS_PASSWORD = Pattern.compile("[?&]password=");
  private static final Pattern HAS_USER_INFO = Pattern.compile("^jdbc:postgresql://[^/?]*@");
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Held, since a logger that is collected forgets its level. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  private Postgres() {}

  static Journal open(String url, JournalKey key, Environment environment, Progress progress) {
    // Without a pool, an audit would log in again for each stream.
    HikariDataSource pool = new HikariDataSource();
    pool.setDataSource(source(url, environment));
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(2);
    pool.setConnectionTimeout(PATIENCE.toMillis());
    try {
      return new WatchedJournal(JdbcJournal.existingPostgres(pool, key), progress, pool::close);
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  private static PGSimpleDataSource source(String url, Environment environment) {
    DRIVER_LOG.setLevel(Level.OFF);
    PGSimpleDataSource source = new PGSimpleDataSource();
    // The driver would send a user and a password in that place to DNS, as a host's name.
    if (HAS_USER_INFO.matcher(url).find()) {
      throw unreadable();
    }
    try {
      source.setUrl(url);
    } catch (RuntimeException e) {
      throw unreadable();
    }
    if (!HAS_PASSWORD.matcher(url).find()) {
      environment.find(Environment.PASSWORD).ifPresent(source::setPassword);
    }
    return source;
  }

  private static InputException unreadable() {
    return new InputException(
        "the journal's URL cannot be read. Write %s, and put the password in %s"
            .formatted(FORM, Environment.PASSWORD));
  }
}
