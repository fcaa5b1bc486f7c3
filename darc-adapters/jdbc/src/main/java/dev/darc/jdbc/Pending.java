package dev.darc.jdbc;

import dev.darc.journal.Append;
import org.jspecify.annotations.Nullable;

/** An append on its way. Whichever thread runs it sets what became of it. */
final class Pending {
  enum Fate {
    /** Another transaction is using one of its streams, so it was left out. */
    DEFERRED,
    APPENDED,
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
  @Nullable Exception failure;

  /** Set once its group has run, which publishes the other fields. */
  volatile boolean released;

  Pending(Append append, Deadline deadline) {
    this.append = append;
    this.deadline = deadline;
  }
}
