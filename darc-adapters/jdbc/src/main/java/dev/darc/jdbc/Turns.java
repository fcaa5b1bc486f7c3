package dev.darc.jdbc;

import dev.darc.journal.Append;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Keeps a busy node from starving another. A node that writes a stream without pause has always
 * moved its head by the time a slower one has caught up, so an operator's revocation would never
 * land. One that keeps losing therefore marks the stream, and the others give way until the next
 * write clears the mark, or for a moment at most. No verdict depends on any of this.
 */
final class Turns {
  private static final int LOSSES_BEFORE_ASKING = 3;
  private static final Duration LOSING_BEFORE_ASKING = Duration.ofMillis(50);
  private static final Duration LONGEST_WAY_GIVEN = Duration.ofMillis(500);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(2);
  private static final int MOST_STREAMS = 1000;

  private record Losing(int times, Deadline grace) {
    boolean isStarving() {
      return times >= LOSSES_BEFORE_ASKING && grace.hasPassed();
    }
  }

  private final Database database;
  private final long node = ThreadLocalRandom.current().nextLong() | 1;
  private final Map<String, Losing> losing = new ConcurrentHashMap<>();

  Turns(Database database) {
    this.database = database;
  }

  boolean isAnothers(Locked stream) {
    return stream.wantedBy() != Locked.NOBODY && stream.wantedBy() != node;
  }

  /** Notes that a stream was not at the head expected. */
  void lost(String stream) {
    if (losing.size() > MOST_STREAMS) {
      losing.clear();
    }
    Losing first = new Losing(1, Deadline.after(LOSING_BEFORE_ASKING));
    if (losing
        .merge(stream, first, (old, unused) -> new Losing(old.times + 1, old.grace))
        .isStarving()) {
      mark(stream, Locked.NOBODY, node);
    }
  }

  /** Notes a success, and gives back the turns that it did not use. */
  void won(Append append) {
    if (losing.isEmpty()) {
      return;
    }
    append.writes().forEach(write -> losing.remove(write.stream()));
    for (StreamHead read : append.reads()) {
      Losing lost = losing.remove(read.stream());
      if (lost != null && lost.isStarving()) {
        mark(read.stream(), node, Locked.NOBODY);
      }
    }
  }

  /** Waits until the stream's turn has been taken, or the node that asked seems to be gone. */
  void giveWay(String stream, Interruption held) {
    Deadline deadline = Deadline.after(LONGEST_WAY_GIVEN);
    try {
      do {
        held.pause(BETWEEN_LOOKS);
      } while (!deadline.hasPassed()
          && isAnothers(database.read(session -> Queries.locked(session, stream))));
    } catch (SQLException | RuntimeException ignored) {
      // The append that follows meets the same failure, and reports it.
    }
  }

  private void mark(String stream, long from, long to) {
    try (Transaction tx = database.begin(Deadline.after(database.patience()))) {
      tx.lock(Claims.toWrite(stream));
      tx.session()
          .update(
              "UPDATE {schema}.darc_streams SET wanted_by = ? WHERE name = ? AND wanted_by = ?",
              to,
              stream,
              from);
      tx.commit();
    } catch (SQLException | RuntimeException ignored) {
      // The caller's answer is known, and stands without the mark.
    }
  }
}
