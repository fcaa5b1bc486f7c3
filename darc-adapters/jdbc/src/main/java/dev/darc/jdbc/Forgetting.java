package dev.darc.jdbc;

import dev.darc.journal.Entry;
import dev.darc.journal.JournalException;
import java.sql.SQLException;
import java.util.List;

/**
 * Erases or prunes the start of one stream, in short transactions, so that appends go on meanwhile.
 * The tags go last: after a failure the stream is still found, and the work can be done again.
 */
record Forgetting(Database database, String stream, long before) {
  private static final int ERASED_AT_ONCE = 500;
  private static final int PRUNED_AT_ONCE = 5000;

  @FunctionalInterface
  private interface Step {
    void run(Transaction tx) throws SQLException;
  }

  void erase() {
    try {
      for (List<Entry> page = pageAfter(0);
          !page.isEmpty();
          page = pageAfter(page.get(page.size() - 1).position())) {
        List<Entry> whole = page.stream().filter(entry -> !entry.isErased()).toList();
        if (!whole.isEmpty()) {
          commit(tx -> tx.erase(stream, whole));
        }
      }
      database.scrub();
      commit(this::removeTags);
    } catch (SQLException | RuntimeException e) {
      throw unfinished("erasing", e);
    }
  }

  void prune() {
    try {
      for (long first = firstPosition(); first < before; first = firstPosition()) {
        long end = Math.min(before - 1, first + PRUNED_AT_ONCE) + 1;
        commit(tx -> tx.prune(stream, end));
      }
      commit(this::removeTags);
    } catch (SQLException | RuntimeException e) {
      throw unfinished("pruning", e);
    }
  }

  private List<Entry> pageAfter(long position) throws SQLException {
    return database
        .read(session -> Queries.entries(session, stream, position, ERASED_AT_ONCE))
        .stream()
        .filter(entry -> entry.position() < before)
        .toList();
  }

  private long firstPosition() throws SQLException {
    return database.read(session -> Queries.firstPosition(session, stream)).orElse(Long.MAX_VALUE);
  }

  private void removeTags(Transaction tx) throws SQLException {
    tx.session().update("DELETE FROM {schema}.darc_tags WHERE stream = ?", stream);
  }

  private void commit(Step step) throws SQLException {
    try (Transaction tx = database.begin(Deadline.after(database.patience()))) {
      tx.lock(Claims.toWrite(stream));
      step.run(tx);
      tx.commit();
    }
  }

  private JournalException unfinished(String work, Exception cause) {
    return Failures.of(
        "%s the stream %s in %s is unfinished, and must be done again"
            .formatted(work, stream, database),
        cause);
  }
}
