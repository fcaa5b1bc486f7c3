package dev.darc.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;

/** Short ways to load a policy in a test. */
final class Samples {
  private Samples() {}

  static Policy policy(String yaml) {
    return Policy.parse("p.yaml", yaml);
  }

  /** The message that loading stops with. */
  static String refusal(String yaml) {
    return refusal("p.yaml", yaml);
  }

  static String refusal(String name, String text) {
    PolicyException error =
        catchThrowableOfType(PolicyException.class, () -> Policy.parse(name, text));
    assertThat(error).as("the error in loading").isNotNull();
    return error.getMessage();
  }

  static List<StepFailure> failures(Policy policy) {
    assertThat(policy.scenarios()).isNotEmpty();
    return policy.scenarios().stream()
        .flatMap(scenario -> scenario.run().failures().stream())
        .toList();
  }
}
