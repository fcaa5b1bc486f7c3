package dev.darc.internal.stream;

import dev.darc.internal.format.Times;
import dev.darc.journal.Event;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs transactions on one journal. This is the only code that appends to it. */
public final class Streams {
  private static final int PAGE = 500;

  private final Journal journal;
  private final InstantSource clock;
  private final List<Consumer<Event>> listeners;
  private volatile boolean closed;

  public Streams(Journal journal, InstantSource clock, List<Consumer<Event>> listeners) {
    this.journal = journal;
    this.clock = clock;
    this.listeners = List.copyOf(listeners);
  }

  public Journal journal() {
    return journal;
  }

  public Instant now() {
    return Times.truncate(clock.instant());
  }

  /** The time in a stream, which never runs backwards. */
  public Instant nowIn(Stream<?> stream) {
    return Times.later(now(), stream.view.time());
  }

  /** As {@link #transact(List, Function)}, on streams whose state is immutable. */
  public <R extends @Nullable Object> R transact(Function<Transaction, R> decide) {
    return transact(List.of(), decide);
  }

  /**
   * Decides, appends what the decision drafted, and applies it. On a conflict it catches up and
   * decides again, so {@code decide} must change nothing itself and run no user code.
   *
   * @param locked the streams whose state changes in place, in the order of their names
   * @throws JournalException if the journal fails
   */
  public <R extends @Nullable Object> R transact(
      List<? extends Stream<?>> locked, Function<Transaction, R> decide) {
    return transact(locked, null, decide);
  }

  private <R extends @Nullable Object> R transact(
      List<? extends Stream<?>> locked,
      @Nullable List<Runnable> deferred,
      Function<Transaction, R> decide) {
    while (true) {
      if (closed) {
        throw new JournalException("this runtime is closed");
      }
      Transaction attempt;
      R answer;
      boolean committed;
      for (int i = 0; i < locked.size(); i++) {
        locked.get(i).lock.lock();
      }
      try {
        attempt = new Transaction(now());
        for (int i = 0; i < locked.size(); i++) {
          attempt.keepTimeWith(locked.get(i));
        }
        answer = decide.apply(attempt);
        committed = attempt.commit(journal);
      } finally {
        for (int i = 0; i < locked.size(); i++) {
          locked.get(i).lock.unlock();
        }
      }
      if (committed) {
        if (deferred == null) {
          announce(attempt);
        } else {
          deferred.add(() -> announce(attempt));
        }
        if (attempt.beforeAgain == null) {
          return answer;
        }
        attempt.beforeAgain.run();
      }
    }
  }

  /** As {@link #transact(List, Function)}, for a decision with no answer. */
  public void update(List<? extends Stream<?>> locked, Consumer<Transaction> decide) {
    updateQuietly(locked, null, decide);
  }

  /** As {@link #update}, leaving it to the caller to run what tells the listeners. */
  public void updateQuietly(
      List<? extends Stream<?>> locked,
      @Nullable List<Runnable> deferred,
      Consumer<Transaction> decide) {
    transact(
        locked,
        deferred,
        tx -> {
          decide.accept(tx);
          return tx;
        });
  }

  /** Visits every stream that matches, a page at a time. */
  public void forEach(StreamQuery query, Consumer<StreamHead> visit) {
    forEach(journal, query, visit);
  }

  public static void forEach(Journal journal, StreamQuery query, Consumer<StreamHead> visit) {
    List<StreamHead> page = journal.find(query, "", PAGE);
    while (!page.isEmpty()) {
      page.forEach(visit);
      page =
          page.size() < PAGE ? List.of() : journal.find(query, page.get(PAGE - 1).stream(), PAGE);
    }
  }

  public StreamQuery tagged(Tag tag) {
    return StreamQuery.ALL.withTag(tag.digest(journal.key()));
  }

  public void close() {
    closed = true;
    journal.close();
  }

  private void announce(Transaction committed) {
    for (Consumer<Event> listener : listeners) {
      committed.drafts.forEach(
          draft -> draft.forEachEvent(event -> shielded(() -> listener.accept(event))));
    }
    for (Runnable action : committed.afterwards) {
      shielded(action);
    }
  }

  /**
   * What is recorded stands, so a listener's failure must not stop the call that it was told of.
   */
  private static void shielded(Runnable listener) {
    try {
      listener.run();
    } catch (VirtualMachineError e) {
      throw e;
    } catch (Throwable e) {
      LoggerFactory.getLogger(Streams.class).error("A DARC listener failed", e);
    }
  }
}
