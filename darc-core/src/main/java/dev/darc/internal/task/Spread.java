package dev.darc.internal.task;

import dev.darc.internal.taint.Cause;
import dev.darc.internal.taint.Taint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where a label goes at once: to the agent, to its ancestors, and on up from each other live grant
 * of any agent that it reaches. It does not go down, so running siblings keep their labels.
 */
public final class Spread {
  private final Map<Agent, Taint> raised = new LinkedHashMap<>();
  private final Deque<Step> steps = new ArrayDeque<>();

  private record Step(Agent agent, Cause cause) {}

  private Spread() {}

  /** The new taint of each agent that the cause raises. It changes nothing. */
  public static Map<Agent, Taint> of(Node from, Cause cause) {
    Spread spread = new Spread();
    Cause carried = cause;
    for (Node node = from; node != null; node = node.parent) {
      spread.steps.add(new Step(node.agent, carried));
      carried = above(node, carried);
    }
    while (!spread.steps.isEmpty()) {
      spread.take(spread.steps.remove());
    }
    return spread.raised;
  }

  private void take(Step step) {
    Taint taint = raised.getOrDefault(step.agent, step.agent.taint);
    if (taint.label().covers(step.cause.label())) {
      return;
    }
    raised.put(step.agent, taint.join(step.cause));
    for (Node grant : step.agent.grants) {
      if (grant.isLive() && grant.parent != null) {
        steps.add(new Step(grant.parent.agent, above(grant, step.cause)));
      }
    }
  }

  private static Cause above(Node grant, Cause cause) {
    return grant.issue.isolated() ? cause.classification() : cause;
  }
}
