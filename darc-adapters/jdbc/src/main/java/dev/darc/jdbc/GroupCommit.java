package dev.darc.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the appends that arrive while a commit is under way into the next. The callers take turns
 * to lead, so a lone append is handed to no other thread.
 */
final class GroupCommit {
  /** Bounds the locks that one transaction holds. */
  private static final int LARGEST = 128;

  private final Queue<Pending> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean led = new AtomicBoolean();
  private final Consumer<List<Pending>> commit;

  GroupCommit(Consumer<List<Pending>> commit) {
    this.commit = commit;
  }

  /** Returns once a group that included this append has run. */
  void join(Pending pending, Interruption held) {
    waiting.add(pending);
    while (!pending.released) {
      if (led.compareAndSet(false, true)) {
        lead();
      } else {
        LockSupport.park(this);
        held.absorb();
      }
    }
  }

  private void lead() {
    List<Pending> group = new ArrayList<>();
    try {
      for (Pending next; group.size() < LARGEST && (next = waiting.poll()) != null; ) {
        group.add(next);
      }
      if (!group.isEmpty()) {
        commit.accept(group);
      }
    } finally {
      group.forEach(member -> member.released = true);
      led.set(false);
      // The next leader is woken first, so that the disk works while the others wake.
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
