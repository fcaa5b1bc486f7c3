package dev.darc.jdbc;

import dev.darc.jdbc.Pending.Fate;
import dev.darc.journal.Append;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Brings each append to a certain answer. It is tried in a group, and if that settles nothing its
 * caller tries it alone, so one append's trouble is not another's.
 */
final class Appender {
  private final Database database;
  private final Turns turns;
  private final Batches batches;
  private final GroupCommit groups;

  Appender(Database database) {
    this.database = database;
    turns = new Turns(database);
    batches = new Batches(database, turns);
    groups = new GroupCommit(batches::runTogether, new Yielding(database.longestBusyWait()));
  }

  boolean append(Append append) {
    try (Interruption held = Interruption.holdBack()) {
      String moved = append.writes().isEmpty() ? check(append.reads()) : write(append, held);
      if (moved == null) {
        turns.won(append);
      } else {
        turns.lost(moved);
      }
      return moved == null;
    }
  }

  /** Gives a stream that is not at its expected head, if there is one. It takes no lock. */
  private @Nullable String check(List<StreamHead> expected) {
    if (expected.isEmpty()) {
      return null;
    }
    try {
      List<String> names = expected.stream().map(StreamHead::stream).toList();
      Map<String, StreamHead> heads = database.read(session -> Queries.heads(session, names));
      return expected.stream()
          .filter(head -> !head.equals(heads.get(head.stream())))
          .map(StreamHead::stream)
          .findFirst()
          .orElse(null);
    } catch (SQLException | RuntimeException e) {
      throw Failures.of(database + " cannot be read", e);
    }
  }

  /** Gives the stream that was not at its expected head, or null if the append was made. */
  private @Nullable String write(Append append, Interruption held) {
    Pending pending = new Pending(append, Deadline.after(database.patience()));
    groups.join(pending, held);
    boolean triedAlone = false;
    while (true) {
      if (pending.fate == Fate.IN_DOUBT) {
        pending.fate = Inquiry.wasCommitted(database, pending, held) ? Fate.APPENDED : Fate.FAILED;
      }
      if (pending.fate == Fate.APPENDED || pending.fate == Fate.CONFLICTED) {
        return pending.fate == Fate.APPENDED ? null : pending.obstacle;
      }
      if (pending.fate == Fate.GIVING_WAY) {
        turns.giveWay(pending.obstacle, held);
        pending.hasGivenWay = true;
      } else if (triedAlone) {
        throw Failures.of(
            "nothing was recorded, since " + database + " cannot be written", pending.failure);
      }
      held.absorb();
      batches.runAlone(pending);
      triedAlone = true;
    }
  }
}
