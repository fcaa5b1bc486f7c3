package dev.darc.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A call at depth 16, against one at depth 1. */
@State(Scope.Thread)
public class DeepRow {
  private final Caller deep = new Caller(20, 16);
  private final Caller shallow = new Caller(20, 1);

  @Benchmark
  public boolean darc() {
    return deep.call();
  }

  @Benchmark
  public boolean baseline() {
    return shallow.call();
  }
}
