package dev.darc.benchmarks;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.Principal;
import dev.darc.contract.Contract;
import dev.darc.footprint.Region;
import dev.darc.incident.Compromise;
import dev.darc.incident.Containment;
import dev.darc.journal.MemoryJournal;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Containing 500 grants and 500 items among a million others, against the same with no others. */
public class ContainRow {
  private static final Contract NOTES =
      Contract.named("notes").memory(Region.of("/notes"), Region.of("/notes")).build();

  /** A runtime in which a new incident is staged before each containment. */
  @State(Scope.Thread)
  public static class Alone {
    private static final int TASKS = 500;

    Darc darc = runtime();
    private String first = "";
    private int incidents;

    /** Each task reads one of the earlier tasks' notes, and writes its own. */
    @Setup(Level.Invocation)
    public void stage() {
      renew();
      Principal victim = darc.principal("victim-" + incidents++);
      SplittableRandom random = new SplittableRandom(incidents);
      for (int i = 0; i < TASKS; i++) {
        Grant grant = victim.grant("agent-" + i, NOTES);
        if (i == 0) {
          first = grant.id();
        } else {
          grant.memory().read("/notes/" + random.nextInt(i)).orElseThrow();
        }
        grant.memory().write("/notes/" + i, i).orElseThrow();
      }
    }

    void renew() {
      darc = runtime();
    }

    Containment contain() {
      Containment report =
          darc.incidents().contain(Compromise.ofGrant(first), "operator", "a benchmark");
      if (report.quarantined().size() != TASKS || report.revoked().size() != TASKS) {
        throw new IllegalStateException("the incident was not contained whole");
      }
      return report;
    }

    private static Darc runtime() {
      return Darc.on(new MemoryJournal(Integer.MAX_VALUE, 0));
    }
  }

  /** The same, with half a million other grants, each of which wrote an item. */
  @State(Scope.Thread)
  public static class Crowded extends Alone {
    @Setup(Level.Trial)
    public void crowd() {
      IntStream.range(0, 5000)
          .parallel()
          .forEach(
              task -> {
                Grant root = darc.principal("customer-" + task).grant("root", NOTES);
                for (int i = 0; i < 100; i++) {
                  (i == 0 ? root : root.delegate("agent", NOTES).orElseThrow())
                      .memory()
                      .write("/notes/" + i % 10, i)
                      .orElseThrow();
                }
              });
    }

    @Override
    void renew() {}
  }

  @Benchmark
  public Containment darc(Crowded crowded) {
    return crowded.contain();
  }

  @Benchmark
  public Containment baseline(Alone alone) {
    return alone.contain();
  }
}
