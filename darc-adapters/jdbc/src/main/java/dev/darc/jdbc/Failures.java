package dev.darc.jdbc;

import dev.darc.journal.JournalException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * Explains a database's failure from its code alone. A driver's own message may quote a row or a
 * URL with a password, so neither it nor the exception that carries it is passed on.
 */
final class Failures {
  private static final String BUSY = "it stayed locked by another user for too long";
  private static final String FULL = "the disk is full. Free some space";
  private static final String DAMAGED = "the database is damaged. Restore it from a backup";
  private static final String NO_CONNECTION = "the connection failed, or the server is down";

  private Failures() {}

  static JournalException of(String what, @Nullable Exception cause) {
    if (cause == null) {
      return new JournalException(what);
    }
    if (cause instanceof JournalException own) {
      return new JournalException(what + ": " + own.getMessage(), own);
    }
    return new JournalException(what + ": " + explain(cause), redacted(cause));
  }

  static JournalException closed() {
    return new JournalException("it is closed");
  }

  /** Whether a new connection might fare better. */
  static boolean isLostConnection(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("08") || state.startsWith("57P");
  }

  /** SQLite's primary result code, or {@code UNKNOWN_ERROR}. */
  static SQLiteErrorCode sqliteCode(Exception e) {
    return e instanceof SQLiteException sqlite
        ? SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xff)
        : SQLiteErrorCode.UNKNOWN_ERROR;
  }

  private static String explain(Exception e) {
    if (e instanceof SQLiteException sqlite) {
      return ofSqlite(sqliteCode(e)) + " (" + sqlite.getResultCode().name() + ")";
    }
    if (e instanceof SQLException sql && sql.getSQLState() != null) {
      return (isLostConnection(sql) ? NO_CONNECTION : ofPostgres(sql.getSQLState()))
          + " (SQLSTATE "
          + sql.getSQLState()
          + ")";
    }
    return e instanceof SQLTimeoutException
        ? BUSY
        : "the driver or the pool threw " + e.getClass().getName();
  }

  private static String ofSqlite(SQLiteErrorCode code) {
    return switch (code) {
      case SQLITE_BUSY, SQLITE_LOCKED -> BUSY;
      case SQLITE_FULL -> FULL;
      case SQLITE_CORRUPT -> DAMAGED;
      case SQLITE_NOTADB -> "the file is not a SQLite database";
      case SQLITE_IOERR -> "the disk failed, or is full";
      case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
          "this user must be able to write the file and its directory";
      default -> "SQLite refused a statement, so its tables may have been changed outside DARC";
    };
  }

  private static String ofPostgres(String state) {
    return switch (state) {
      case "55P03", "57014", "40P01" -> BUSY;
      case "53100" -> FULL;
      case "XX001", "XX002" -> DAMAGED;
      case "53300" -> "the server has too many connections";
      case "28000", "28P01" -> "the server refused the user or the password";
      case "3D000" -> "the database does not exist";
      case "42501" -> "the user lacks a privilege on the schema or its tables";
      case "25006", "0A000" -> "the server is read-only. Connect to the primary";
      case "42P01", "42P07", "42703", "23505" ->
          "its tables were changed outside DARC. Run an audit";
      default -> "the server refused a statement. Its log says why";
    };
  }

  private static SQLException redacted(Exception e) {
    SQLException copy =
        e instanceof SQLException sql
            ? new SQLException(e.getClass().getName(), sql.getSQLState(), sql.getErrorCode())
            : new SQLException(e.getClass().getName());
    copy.setStackTrace(e.getStackTrace());
    return copy;
  }
}
