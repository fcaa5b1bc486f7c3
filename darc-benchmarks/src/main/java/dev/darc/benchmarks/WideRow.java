package dev.darc.benchmarks;

import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A call among 1,000 tools after a million calls, against one with 1 tool in a new task. */
public class WideRow {
  /** One long task, whose calls are spread over all its tools. */
  @State(Scope.Thread)
  public static class Wide {
    private final Caller caller = new Caller(1000, 3);

    @Setup
    public void age() {
      IntStream.range(0, 1_000_000).forEach(i -> caller.call());
    }
  }

  /** A new task for each iteration. */
  @State(Scope.Thread)
  public static class Narrow {
    private Caller caller = new Caller(1, 3);

    @Setup(Level.Iteration)
    public void renew() {
      caller = new Caller(1, 3);
    }
  }

  @Benchmark
  public boolean darc(Wide wide) {
    return wide.caller.call();
  }

  @Benchmark
  public boolean baseline(Narrow narrow) {
    return narrow.caller.call();
  }
}
