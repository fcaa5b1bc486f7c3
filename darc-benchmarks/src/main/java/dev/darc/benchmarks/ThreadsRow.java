package dev.darc.benchmarks;

import dev.darc.Darc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Calls on two threads in separate tasks of one runtime, against the same on two runtimes. */
@Threads(2)
public class ThreadsRow {
  /** The runtime that both threads use. */
  @State(Scope.Benchmark)
  public static class Shared {
    private final Team team = new Team(Darc.inMemory(), 20);
  }

  /** One thread's task in the shared runtime, and its runtime of its own. */
  @State(Scope.Thread)
  public static class Agent {
    private final Caller apart = new Caller(20, 3);
    private Caller together = apart;

    @Setup
    public void join(Shared shared) {
      together = new Caller(shared.team, 20, 3);
    }
  }

  @Benchmark
  public boolean darc(Agent agent) {
    return agent.together.call();
  }

  @Benchmark
  public boolean baseline(Agent agent) {
    return agent.apart.call();
  }
}
