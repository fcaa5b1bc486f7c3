package dev.darc.internal.check;

import dev.darc.decision.Denial;
import dev.darc.internal.flow.FlowChecks;
import dev.darc.internal.task.Node;
import dev.darc.internal.task.Task;
import dev.darc.label.Label;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A call moves data both ways: its result comes in, and its arguments go out, even in a read. */
final class CallFlow {
  private CallFlow() {}

  static @Nullable Denial ceiling(ProposedCall call, Task task, Node grant, Instant now) {
    Label returns = call.rules().tool().returns();
    Label ceiling = grant.authority().ceiling();
    return returns.fits(ceiling)
        ? null
        : FlowChecks.ceiling("what " + call.tool() + " returns", returns, call.agent(), ceiling);
  }

  static @Nullable Denial writeDown(ProposedCall call, Task task, Node grant, Instant now) {
    return FlowChecks.writeDown(grant, call.tool(), call.rules().tool().accepts());
  }
}
