package dev.darc.policy.internal.scenario;

import dev.darc.Grant;
import dev.darc.decision.Outcome;
import dev.darc.internal.format.Field;
import dev.darc.json.JsonObject;

/** Calls a tool. Its name and arguments are the model's, so only the Gateway judges them. */
record CallStep(String tool, String by, String args, JsonObject facts, boolean fails)
    implements Action {
  private static final class ToolFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  static Action read(Field subject, Field step, Script script) {
    if (step.has("args") && step.has("args_text")) {
      throw step.get("args_text")
          .error("a call has \"args\" or \"args_text\", not both. Remove one");
    }
    return new CallStep(
        subject.string(),
        script.grant(step.get("by")),
        step.find("args_text")
            .map(Field::string)
            .or(() -> step.find("args").map(args -> args.json().toString()))
            .orElse("{}"),
        step.find("facts").map(Field::orEmpty).map(CallStep::factsIn).orElse(JsonObject.EMPTY),
        step.flag("fails"));
  }

  @Override
  public Outcome<?> perform(Stage stage) {
    return stage.with(by, grant -> call(stage, grant));
  }

  private Outcome<?> call(Stage stage, Grant grant) {
    try {
      return stage.call(grant, tool, args, (name, call) -> facts.find(name), this::runTool);
    } catch (ToolFailure e) {
      // The tool ran, so the call was allowed.
      return Stage.DONE;
    } catch (Exception e) {
      throw new IllegalStateException(e.toString(), e);
    }
  }

  private void runTool() {
    if (fails) {
      throw new ToolFailure();
    }
  }

  private static JsonObject factsIn(Field facts) {
    if (facts.json() instanceof JsonObject byName) {
      return byName;
    }
    throw facts.error("\"facts\" must name each fact, as in {customer: {id: 7}}");
  }
}
