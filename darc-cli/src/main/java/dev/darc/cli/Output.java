package dev.darc.cli;

import dev.darc.json.JsonObject;
import dev.darc.policy.Place;
import java.time.Duration;
import picocli.CommandLine.Option;

/** A command's report, as lines or as one JSON object. A command gives both, and one is printed. */
final class Output {
  private static final Duration BETWEEN_UPDATES = Duration.ofMillis(250);

  private final Terminal terminal;
  private long lastUpdate = System.nanoTime();

  @Option(names = "--json", description = "Print one JSON object in place of text.")
  private boolean json;

  Output(Terminal terminal) {
    this.terminal = terminal;
  }

  void line(String text) {
    if (!json) {
      terminal.line(text);
    }
  }

  void json(JsonObject report) {
    if (json) {
      terminal.line(report.toString());
    }
  }

  /** Shows how far the work has got, once it has gone on long enough for a person to wonder. */
  void progress(int done, int total, String what) {
    if (System.nanoTime() - lastUpdate >= BETWEEN_UPDATES.toNanos()) {
      lastUpdate = System.nanoTime();
      terminal.status(done + " of " + total + " " + what);
    }
  }

  /** Starts the JSON form of something that has a place in a file. */
  static JsonObject.Builder at(Place place) {
    return JsonObject.builder()
        .put("file", place.file())
        .put("line", place.line())
        .put("column", place.column());
  }
}
