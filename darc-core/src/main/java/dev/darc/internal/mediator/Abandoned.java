package dev.darc.internal.mediator;

import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.task.Task;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.LoggerFactory;

/**
 * Closes the tickets and records the breaches of tasks that expired with nobody touching them
 * again. A few are done whenever a task starts, so the library needs no thread of its own.
 */
final class Abandoned {
  private static final Duration INTERVAL = Duration.ofMinutes(1);
  private static final int BATCH = 16;

  private final Ledger ledger;
  private final ReentrantLock sweeping = new ReentrantLock();
  private volatile Instant due = Instant.MIN;
  private String after = "";

  Abandoned(Ledger ledger) {
    this.ledger = ledger;
  }

  void sweepIfDue() {
    Instant now = ledger.streams().now();
    if (now.isBefore(due) || !sweeping.tryLock()) {
      return;
    }
    List<StreamHead> batch;
    try {
      batch =
          ledger
              .streams()
              .journal()
              .find(StreamQuery.ALL.withWaiting().withOverBy(now), after, BATCH);
      boolean more = batch.size() == BATCH;
      after = more ? batch.get(BATCH - 1).stream() : "";
      due = more ? now : now.plus(INTERVAL);
    } finally {
      sweeping.unlock();
    }
    batch.stream()
        .map(StreamHead::stream)
        .filter(name -> name.startsWith(Task.PREFIX))
        .forEach(this::close);
  }

  /** One damaged task must not stop others from starting. */
  private void close(String name) {
    try {
      ledger.load(name).ifPresent(task -> ledger.update(task, turn -> {}));
    } catch (JournalException e) {
      LoggerFactory.getLogger(Abandoned.class).warn("The expired {} could not be closed", name, e);
    }
  }
}
