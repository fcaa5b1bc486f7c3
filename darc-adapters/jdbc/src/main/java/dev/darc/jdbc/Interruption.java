package dev.darc.jdbc;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds back a thread's interrupt until this is closed. Pools refuse an interrupted thread, and it
 * cannot park, yet it must still find out what became of its append.
 */
final class Interruption implements AutoCloseable {
  private boolean interrupted;

  private Interruption() {}

  static Interruption holdBack() {
    Interruption held = new Interruption();
    held.absorb();
    return held;
  }

  /** Holds back an interrupt that has come since. */
  void absorb() {
    interrupted |= Thread.interrupted();
  }

  /** Holds back an interrupt that was thrown. */
  void remember() {
    interrupted = true;
  }

  void pause(Duration length) {
    LockSupport.parkNanos(length.toNanos());
    absorb();
  }

  @Override
  public void close() {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
