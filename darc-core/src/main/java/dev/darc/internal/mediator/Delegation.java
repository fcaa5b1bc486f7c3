package dev.darc.internal.mediator;

import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.ContractCompiler;
import dev.darc.internal.control.Control;
import dev.darc.internal.flow.FlowChecks;
import dev.darc.internal.ledger.Denials;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.task.Agent;
import dev.darc.internal.task.Node;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A proposed hand-off, and the checks that it must pass. They are pure. */
record Delegation(
    Node parent, Agent agent, ContractCompiler.Child child, Control control, Instant now) {
  private static final List<Function<Delegation, @Nullable Denial>> IN_ORDER =
      List.of(
          Delegation::standing,
          Delegation::notBarred,
          Delegation::ceiling,
          Delegation::depth,
          Delegation::cycle,
          Delegation::escalation);

  static Denial barred(String agent, String why) {
    return new Denial(
        Reason.REVOKED,
        "",
        "the agent " + agent + " was revoked " + why,
        agent + " can no longer be given work. Choose another agent.");
  }

  @Nullable Denial decide() {
    for (Function<Delegation, @Nullable Denial> check : IN_ORDER) {
      Denial denial = check.apply(this);
      if (denial != null) {
        return denial;
      }
    }
    return null;
  }

  /** What the child starts with: all that its caller has seen, and all that it has seen itself. */
  Taint taint() {
    return parent.agent().taint().join(agent.taint());
  }

  private @Nullable Denial standing() {
    return Denials.standing(parent, now);
  }

  private @Nullable Denial notBarred() {
    if (control.bars(Control.Subject.agent(agent.name()))) {
      return barred(agent.name(), "across all tasks");
    }
    return agent.isBarred() ? barred(agent.name(), "in this task, for its denials") : null;
  }

  private @Nullable Denial ceiling() {
    return FlowChecks.ceiling(
        "the label to start with", taint(), agent.name(), child.authority().ceiling());
  }

  private @Nullable Denial depth() {
    Authority terms = child.authority();
    if (terms.depth() <= terms.maxDepth()) {
      return null;
    }
    return new Denial(
        Reason.DEPTH_EXCEEDED,
        "max_depth",
        "%s would be at depth %d, and the chain allows %d"
            .formatted(agent.name(), terms.depth(), terms.maxDepth()),
        "This work cannot be handed on any further. Do it yourself.");
  }

  private @Nullable Denial cycle() {
    for (Node above = parent; above != null; above = above.parent()) {
      if (above.agent() == agent) {
        List<String> chain = parent.chain().stream().map(grant -> grant.agent().name()).toList();
        return new Denial(
            Reason.CYCLE,
            "",
            agent.name() + " is already on the chain " + String.join(" > ", chain),
            "This work came through "
                + agent.name()
                + ", and cannot go back. Choose another agent, or report your result.");
      }
    }
    return null;
  }

  private @Nullable Denial escalation() {
    return child.objection();
  }
}
