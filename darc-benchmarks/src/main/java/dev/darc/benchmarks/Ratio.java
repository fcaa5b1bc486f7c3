package dev.darc.benchmarks;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures a row: the baseline's time divided by DARC's, so higher is better. */
public final class Ratio {
  private static final Map<String, Class<?>> ROWS =
      new TreeMap<>(
          Map.of(
              "decide",
              DecideRow.class,
              "call",
              CallRow.class,
              "wide",
              WideRow.class,
              "deep",
              DeepRow.class,
              "threads",
              ThreadsRow.class,
              "delegate",
              DelegateRow.class,
              "token",
              TokenRow.class,
              "contain",
              ContainRow.class,
              "durable",
              DurableRow.class));

  private Ratio() {}

  public static void main(String[] args) throws RunnerException {
    Class<?> row = args.length == 1 ? ROWS.get(args[0]) : null;
    if (row == null) {
      System.err.println(
          "Usage: ratio ROW, where ROW is one of " + String.join(", ", ROWS.keySet()));
      System.exit(2);
      return;
    }
    Collection<RunResult> results = new Runner(options(row).build()).run();
    Result<?> darc = find(results, "darc");
    Result<?> baseline = find(results, "baseline");
    double ratio = baseline.getScore() / darc.getScore();
    double error =
        Math.hypot(
            darc.getScoreError() / darc.getScore(), baseline.getScoreError() / baseline.getScore());
    System.out.printf(
        Locale.ROOT,
        "%nDARC %.3f us, baseline %.3f us, ratio within %.0f%% at 99.9%% confidence%n",
        darc.getScore(),
        baseline.getScore(),
        100 * error);
    System.out.printf(Locale.ROOT, "%s %.2f%n", args[0], ratio);
  }

  static ChainedOptionsBuilder options(Class<?> benchmarks) {
    return new OptionsBuilder()
        .include(Pattern.quote(benchmarks.getName() + "."))
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.MICROSECONDS)
        .warmupIterations(5)
        .warmupTime(TimeValue.seconds(1))
        .measurementIterations(8)
        .measurementTime(TimeValue.milliseconds(500))
        .forks(benchmarks == ContainRow.class ? 1 : 2)
        .jvmArgs(benchmarks == ContainRow.class ? "-Xms6g" : "-Xms1g")
        .shouldFailOnError(true);
  }

  private static Result<?> find(Collection<RunResult> results, String side) {
    return results.stream()
        .filter(result -> result.getParams().getBenchmark().endsWith("." + side))
        .findFirst()
        .orElseThrow()
        .getPrimaryResult();
  }
}
