package dev.darc.internal.check;

import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.authority.Quota;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What must have happened before a call, and what must not have happened too often. */
final class CallHistory {
  private CallHistory() {}

  static @Nullable Denial prerequisites(ProposedCall call, Situation at) {
    List<String> needed = call.rules().prerequisites();
    for (int i = 0; i < needed.size(); i++) {
      String first = needed.get(i);
      if (!at.task().hasSucceeded(first)) {
        return new Denial(
            Reason.PREREQUISITE_MISSING,
            first,
            call.tool() + " must come after " + first + ", which has not succeeded in this task",
            first + " must succeed first.");
      }
    }
    return null;
  }

  static @Nullable Denial callLimits(ProposedCall call, Situation at) {
    List<Quota> quotas = call.rules().quotas();
    for (int i = 0; i < quotas.size(); i++) {
      Quota quota = quotas.get(i);
      if (at.grant().count(quota).isFull(quota, at.now())) {
        return new Denial(
            Reason.CALL_LIMIT,
            "max_calls",
            "%s and those it delegated to have used their %s of %s"
                .formatted(at.grant().ancestor(quota.depth()).agent().name(), quota, call.tool()),
            "The limit of %s of %s is reached. %s"
                .formatted(
                    quota,
                    call.tool(),
                    quota.window() == null ? "Do without it." : "Wait, or do without it."));
      }
    }
    return null;
  }
}
