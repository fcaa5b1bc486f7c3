package dev.darc.policy;

import java.util.List;

/** One run of a scenario. Every step ran, so a failure may follow from an earlier one. */
public record ScenarioResult(String name, Place place, List<StepFailure> failures) {
  public ScenarioResult {
    failures = List.copyOf(failures);
  }

  public boolean passed() {
    return failures.isEmpty();
  }
}
