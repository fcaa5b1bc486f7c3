package dev.darc.internal.check;

import dev.darc.decision.Denial;
import dev.darc.internal.ledger.Denials;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides a call in two steps. Screening needs only the immutable terms, runs the app's conditions,
 * and happens once, under no lock. The verdict is a pure function of that and the task's state, and
 * is repeated if the state turns out to be stale. The first failure is the reason.
 */
public final class CallDecision {
  private interface TermCheck {
    @Nullable Denial check(ProposedCall call);
  }

  private interface StateCheck {
    @Nullable Denial check(ProposedCall call, Situation at);
  }

  private static final List<TermCheck> SCREENING =
      List.of(
          ToolAccess::known,
          ToolAccess::granted,
          ToolAccess::effect,
          Arguments::wellFormed,
          CallConditions::prohibitions,
          Arguments::limits,
          Arguments::costs,
          CallConditions::requirements,
          CallConditions::noteApprovalRules);

  private static final List<StateCheck> IN_ORDER =
      List.of(
          (call, at) -> Denials.standing(at.grant(), at.now()),
          ToolAccess::notContained,
          (call, at) -> call.screened,
          History::prerequisites,
          History::callLimits,
          CallFlow::ceiling,
          CallFlow::writeDown,
          Budget::covers,
          Approval::given);

  private CallDecision() {}

  public static void screen(ProposedCall call) {
    Denial denial = null;
    for (int i = 0; i < SCREENING.size() && denial == null; i++) {
      denial = SCREENING.get(i).check(call);
    }
    call.screened = denial;
  }

  /** Why a screened call must not run, or null if it may. */
  public static @Nullable Denial verdict(ProposedCall call, Situation at) {
    Denial denial = null;
    for (int i = 0; i < IN_ORDER.size() && denial == null; i++) {
      denial = IN_ORDER.get(i).check(call, at);
    }
    return denial;
  }
}
