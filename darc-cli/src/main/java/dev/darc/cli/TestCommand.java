package dev.darc.cli;

import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import dev.darc.policy.Scenario;
import dev.darc.policy.ScenarioResult;
import dev.darc.policy.StepFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "test", description = "Runs scenarios, and explains each step that fails.")
@SuppressWarnings("NullAway.Init") // picocli sets the mixins.
final class TestCommand implements Callable<Integer> {
  @Mixin private PolicyFiles files;
  @Mixin private Output output;

  @Override
  public Integer call() {
    List<Scenario> scenarios = files.load().scenarios();
    if (scenarios.isEmpty()) {
      throw new InputException(
          "these files hold no scenario. Add a \"scenarios\" list, or give the file that has one");
    }
    List<ScenarioResult> results = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      ScenarioResult result = scenario.run();
      results.add(result);
      explain(result);
      output.progress(results.size(), scenarios.size(), "scenarios");
    }
    long passed = results.stream().filter(ScenarioResult::passed).count();
    long failed = results.size() - passed;
    output.line(passed + " passed, " + failed + " failed");
    output.json(
        JsonObject.builder()
            .put("passed", passed)
            .put("failed", failed)
            .put("scenarios", JsonArray.of(results, TestCommand::toJson))
            .build());
    return failed == 0 ? Status.SUCCESS : Status.FINDING;
  }

  private void explain(ScenarioResult result) {
    if (!result.passed()) {
      output.line("FAILED " + result.name());
      result.failures().forEach(failure -> output.line("  " + failure));
    }
  }

  private static Json toJson(ScenarioResult result) {
    return Output.at(result.place())
        .put("name", result.name())
        .put("passed", Json.of(result.passed()))
        .put("failures", JsonArray.of(result.failures(), TestCommand::failureToJson))
        .build();
  }

  private static Json failureToJson(StepFailure failure) {
    return Output.at(failure.place())
        .put("number", failure.number())
        .put("step", failure.step())
        .put("expected", failure.expected())
        .put("actual", failure.actual())
        .put("explanation", failure.explanation())
        .build();
  }
}
