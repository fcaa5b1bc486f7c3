package dev.darc.internal.task;

import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One grant's calls of one tool. Calls with nothing leaving the task between them are one run. */
public final class Use {
  final List<Run> runs = new ArrayList<>(1);
  boolean succeeded;
  private long outflowsAtLastCall = -1;

  static final class Run {
    final Moment first;
    long lastMicros;

    Run(Moment first, Instant last) {
      this.first = first;
      lastMicros = Times.toMicros(last);
    }
  }

  /** When the tool's results first reached the grant, counting only calls from an instant on. */
  public Optional<Moment> firstSince(Instant since) {
    return runs.stream()
        .filter(run -> run.lastMicros >= Times.toMicros(since))
        .findFirst()
        .map(run -> run.first.orLater(Moment.before(since)));
  }

  void writeMembers(JsonWriter out) {
    out.flag("succeeded", succeeded)
        .name("runs")
        .objects(
            runs, (run, into) -> run.first.writeMembers(into.name("last").value(run.lastMicros)));
  }

  void restore(Field json) {
    succeeded = json.flag("succeeded");
    json.itemsOf("runs")
        .forEach(run -> runs.add(new Run(Moment.read(run), run.get("last").time())));
  }

  void add(long position, Instant time, long outflows) {
    if (outflows == outflowsAtLastCall) {
      runs.get(runs.size() - 1).lastMicros = Times.toMicros(time);
    } else {
      runs.add(new Run(new Moment(time, position), time));
      outflowsAtLastCall = outflows;
    }
  }
}
