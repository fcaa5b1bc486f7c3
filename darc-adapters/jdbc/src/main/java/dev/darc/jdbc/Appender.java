package dev.darc.jdbc;

import dev.darc.jdbc.Pending.Fate;
import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Brings each append to a certain answer. It is tried in a group, which waits for no single stream.
 * If that settles nothing, its caller tries it alone, so one append's trouble is not another's.
 */
final class Appender {
  private static final Duration BETWEEN_INQUIRIES = Duration.ofMillis(100);

  private final Database database;
  private final GroupCommit groups;

  Appender(Database database) {
    this.database = database;
    groups = new GroupCommit(group -> Batch.run(database, group, Transaction::lockThoseFree));
  }

  boolean append(Append append) {
    Pending pending = new Pending(append, Deadline.after(database.patience()));
    try (Interruption held = Interruption.holdBack()) {
      groups.join(pending, held);
      if (!isAnswered(pending, held)) {
        held.absorb();
        Batch.run(database, List.of(pending), Transaction::lock);
        if (!isAnswered(pending, held)) {
          throw Failures.of(
              "nothing was recorded, since " + database + " cannot be written", pending.failure);
        }
      }
      return pending.fate == Fate.APPENDED;
    }
  }

  private boolean isAnswered(Pending pending, Interruption held) {
    if (pending.fate == Fate.IN_DOUBT) {
      pending.fate = inquire(pending, held);
    }
    return pending.fate == Fate.APPENDED || pending.fate == Fate.CONFLICTED;
  }

  /** Keeps asking for a while, since the usual cause of doubt is a server that is restarting. */
  private Fate inquire(Pending pending, Interruption held) {
    Append.Write write = pending.append.writes().get(0);
    if (pending.failure != null && database.mayResurface(pending.failure)) {
      throw unknown(write, pending.failure);
    }
    Deadline deadline = Deadline.after(database.patience());
    while (true) {
      held.absorb();
      try {
        return isStored(write, deadline) ? Fate.APPENDED : Fate.FAILED;
      } catch (JournalException e) {
        throw unknown(write, e);
      } catch (SQLException | RuntimeException e) {
        if (deadline.hasPassed() || database.isClosed()) {
          throw unknown(write, e);
        }
      }
      held.pause(BETWEEN_INQUIRIES);
    }
  }

  /** The doubtful transaction held this lock, so once it is ours that transaction is over. */
  private boolean isStored(Append.Write write, Deadline deadline) throws SQLException {
    StreamHead wanted = write.head();
    try (Transaction tx = database.begin(deadline)) {
      StreamHead head =
          Objects.requireNonNull(tx.lock(Claims.toWrite(write.stream())).get(write.stream()));
      if (head.position() <= wanted.position()) {
        return head.equals(wanted);
      }
      List<Entry> found = Queries.entries(tx.session(), write.stream(), wanted.position() - 1, 1);
      if (found.isEmpty() || found.get(0).position() != wanted.position()) {
        throw new JournalException("that part of the stream has been pruned since");
      }
      return found.get(0).hash().equals(wanted.hash());
    }
  }

  private JournalException unknown(Append.Write write, Exception cause) {
    return Failures.of(
        "it is not known whether event %d of the stream %s was recorded, since %s did not confirm the commit"
            .formatted(write.head().position(), write.stream(), database),
        cause);
  }
}
