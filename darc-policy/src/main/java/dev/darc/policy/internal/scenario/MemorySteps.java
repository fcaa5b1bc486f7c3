package dev.darc.policy.internal.scenario;

import dev.darc.incident.Compromise;
import dev.darc.internal.format.Field;
import dev.darc.json.Json;

/** The steps on memory. A key is the agent's to choose, so only the runtime judges it. */
final class MemorySteps {
  private MemorySteps() {}

  static Action write(Field subject, Field step, Script script) {
    String key = subject.string();
    String by = script.grant(step.get("by"));
    Json value = step.find("value").map(Field::json).orElse(Json.ofNull());
    return stage -> stage.with(by, grant -> grant.memory().write(key, value));
  }

  static Action read(Field subject, Field step, Script script) {
    String key = subject.string();
    String by = script.grant(step.get("by"));
    return step.flag("last_clean")
        ? stage -> stage.with(by, grant -> grant.memory().readLastClean(key))
        : stage -> stage.with(by, grant -> grant.memory().read(key));
  }

  static Action contain(Field subject, Field step, Script script) {
    String name = script.grant(subject);
    return stage ->
        stage.with(
            name,
            grant -> {
              stage
                  .darc()
                  .incidents()
                  .contain(
                      Compromise.ofGrant(grant.id()),
                      "scenario",
                      "a step of the scenario contained it");
              return Stage.DONE;
            });
  }
}
