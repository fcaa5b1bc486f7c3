package dev.darc.jdbc;

import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Finds out what became of a commit that was asked for, and not confirmed. */
record Inquiry(Database database, Append.Write write) {
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  /**
   * Keeps asking for a while, since the usual cause of doubt is a server that is restarting.
   *
   * @throws JournalException if it cannot be told
   */
  static boolean wasCommitted(Database database, Pending pending, Interruption held) {
    // An append is atomic, so any one of its writes answers for all.
    Inquiry inquiry = new Inquiry(database, pending.append.writes().get(0));
    if (pending.failure != null && database.mayResurface(pending.failure)) {
      throw inquiry.unknown(pending.failure);
    }
    Deadline deadline = Deadline.after(database.patience());
    while (true) {
      held.absorb();
      try {
        return inquiry.isStored(deadline);
      } catch (JournalException e) {
        throw inquiry.unknown(e);
      } catch (SQLException | RuntimeException e) {
        if (deadline.hasPassed()) {
          throw inquiry.unknown(e);
        }
      }
      held.pause(BETWEEN_TRIES);
    }
  }

  /** The doubtful transaction held this lock, so once it is ours that transaction is over. */
  private boolean isStored(Deadline deadline) throws SQLException {
    StreamHead wanted = write.head();
    try (Transaction tx = database.begin(deadline)) {
      StreamHead head =
          Objects.requireNonNull(tx.lock(Claims.toWrite(write.stream())).get(write.stream()))
              .head();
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

  private JournalException unknown(Exception cause) {
    return Failures.of(
        "it is not known whether event %d of the stream %s was recorded, since %s did not confirm the commit"
            .formatted(write.head().position(), write.stream(), database),
        cause);
  }
}
