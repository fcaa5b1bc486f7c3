package dev.darc.jdbc;

import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

final class SqliteStore extends SqlStore {
  private Path directory;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    directory = Files.createTempDirectory("darc-sqlite").toRealPath();
    closeLater(
        () -> {
          try (Stream<Path> all = Files.walk(directory)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
              Files.delete(path);
            }
          }
        });
  }

  Path directory() {
    return directory;
  }

  Path file() {
    return directory.resolve("darc.db");
  }

  @Override
  Database database(Duration patience) {
    return SqliteDatabase.open(file(), IfAbsent.CREATE, patience);
  }

  @Override
  Journal open(JournalKey key) {
    return closeLater(JdbcJournal.sqlite(file(), key));
  }

  @Override
  Journal openExisting() {
    return closeLater(JdbcJournal.existingSqlite(file(), key));
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file());
  }

  @Override
  void refuseEventsOf(String stream) {
    execute(
        "CREATE TRIGGER refuse BEFORE INSERT ON darc_events WHEN new.stream = '%s' BEGIN SELECT RAISE(ABORT, 'refused'); END"
            .formatted(stream));
  }

  @Override
  String literal(byte[] bytes) {
    return "x'" + HexFormat.of().formatHex(bytes) + "'";
  }
}
