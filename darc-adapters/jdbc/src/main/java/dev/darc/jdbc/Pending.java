package dev.darc.jdbc;

import dev.darc.journal.Append;
import org.jspecify.annotations.Nullable;

/** An append on its way. Whichever thread runs it sets what became of it. */
final class Pending {
  enum Fate {
    /** It was left out, since another transaction is using the stream {@link #obstacle}. */
    DEFERRED,
    /** It was left out, since another node has the next turn at the stream {@link #obstacle}. */
    GIVING_WAY,
    APPENDED,
    /** The stream {@link #obstacle} is not at the head expected. */
    CONFLICTED,
    /** Its transaction failed before the commit was asked for. */
    FAILED,
    /** The commit was asked for, and no success came back. */
    IN_DOUBT
  }

  final Append append;
  final Deadline deadline;
  final Thread caller = Thread.currentThread();
  Fate fate = Fate.DEFERRED;
  String obstacle = "";
  boolean hasGivenWay;
  @Nullable Exception failure;

  /** Set once its group has run, which publishes the other fields. */
  volatile boolean released;

  Pending(Append append, Deadline deadline) {
    this.append = append;
    this.deadline = deadline;
  }

  Fate stoppedAt(String stream, Fate why) {
    obstacle = stream;
    return why;
  }
}
