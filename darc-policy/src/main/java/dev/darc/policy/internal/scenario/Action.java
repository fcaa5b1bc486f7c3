package dev.darc.policy.internal.scenario;

import dev.darc.decision.Outcome;

/** What a step does. */
@FunctionalInterface
interface Action {
  Outcome<?> perform(Stage stage);
}
