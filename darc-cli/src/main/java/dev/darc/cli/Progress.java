package dev.darc.cli;

import java.time.Duration;
import java.util.function.Supplier;

/** Shows how far the work has got, once it has gone on long enough for a person to wonder. */
final class Progress {
  private static final Duration BETWEEN_UPDATES = Duration.ofMillis(250);

  private final Terminal terminal;
  private long lastUpdate = System.nanoTime();

  Progress(Terminal terminal) {
    this.terminal = terminal;
  }

  void show(Supplier<String> status) {
    if (System.nanoTime() - lastUpdate >= BETWEEN_UPDATES.toNanos()) {
      lastUpdate = System.nanoTime();
      terminal.status(status.get());
    }
  }
}
