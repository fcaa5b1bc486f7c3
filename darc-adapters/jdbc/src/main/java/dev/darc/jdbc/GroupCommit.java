package dev.darc.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers concurrent appends into one commit. The callers take turns to lead, so a lone append is
 * handed to no other thread.
 *
 * <p>Callers that were just answered tend to come straight back. Were the next commit to start
 * without them, they would split into two groups for ever, and pay for twice the syncs. So it
 * starts when they are back, or after as long as the last commit took, and a millisecond at most.
 */
final class GroupCommit {
  /** Bounds the locks that one transaction holds. */
  private static final int LARGEST = 128;

  private static final long LONGEST_GATHERING_NANOS = 1_000_000;

  private record Gathering(int size, Deadline deadline) {}

  private final Queue<Pending> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicBoolean led = new AtomicBoolean();
  private final Consumer<List<Pending>> commit;
  private final Yielding yielding;
  private volatile Gathering next = new Gathering(1, new Deadline(System.nanoTime()));

  GroupCommit(Consumer<List<Pending>> commit, Yielding yielding) {
    this.yielding = yielding;
    this.commit = commit;
  }

  /** Returns once a group that included this append has run. */
  void join(Pending pending, Interruption held) {
    long since = System.nanoTime();
    count.incrementAndGet();
    waiting.add(pending);
    while (!pending.released) {
      Gathering gathering = next;
      boolean due = count.get() >= gathering.size || gathering.deadline.hasPassed();
      if (due && led.compareAndSet(false, true)) {
        lead();
      } else if (!yielding.tryYield(since)) {
        // The first in the queue keeps the time, and each leader wakes whoever is first after it.
        if (!due && pending.equals(waiting.peek())) {
          LockSupport.parkNanos(this, gathering.deadline.nanosLeft());
        } else {
          LockSupport.park(this);
        }
        held.absorb();
      }
    }
  }

  private void lead() {
    long start = System.nanoTime();
    List<Pending> group = new ArrayList<>();
    try {
      for (Pending member; group.size() < LARGEST && (member = waiting.poll()) != null; ) {
        group.add(member);
      }
      if (!group.isEmpty()) {
        commit.accept(group);
      }
    } finally {
      long end = System.nanoTime();
      yielding.commitTook(end - start);
      next =
          new Gathering(
              Math.min(LARGEST, count.getAndAdd(-group.size())),
              new Deadline(end + Math.min(end - start, LONGEST_GATHERING_NANOS)));
      group.forEach(member -> member.released = true);
      led.set(false);
      wake(waiting.peek());
      group.forEach(GroupCommit::wake);
    }
  }

  private static void wake(@Nullable Pending pending) {
    if (pending != null && !pending.caller.equals(Thread.currentThread())) {
      LockSupport.unpark(pending.caller);
    }
  }
}
