package dev.darc.jdbc;

import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The end of a wait. It is real time, whatever clock the runtime was given. */
record Deadline(long nanoTime) {
  static Deadline after(Duration wait) {
    return new Deadline(System.nanoTime() + wait.toNanos());
  }

  boolean hasPassed() {
    return nanosLeft() <= 0;
  }

  /** Takes a permit, whether or not the thread is interrupted. */
  void acquire(Semaphore permits) throws SQLTimeoutException {
    try (Interruption held = Interruption.holdBack()) {
      while (true) {
        try {
          if (permits.tryAcquire(nanosLeft(), TimeUnit.NANOSECONDS)) {
            return;
          }
          throw new SQLTimeoutException();
        } catch (InterruptedException e) {
          held.remember();
        }
      }
    }
  }

  long nanosLeft() {
    return nanoTime - System.nanoTime();
  }
}
