package dev.darc.internal.check;

import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.task.Account;
import dev.darc.internal.task.Charge;
import dev.darc.internal.task.Node;
import dev.darc.internal.text.Words;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether the grant and every ancestor can bear a cost. */
public final class Budget {
  private Budget() {}

  static @Nullable Denial covers(ProposedCall call, Situation at) {
    List<Charge> cost = call.cost;
    Denial denial = null;
    for (int i = 0; i < cost.size() && denial == null; i++) {
      denial = covers(at.grant(), call.tool(), cost.get(i));
    }
    return denial;
  }

  public static @Nullable Denial covers(Node grant, String what, Charge charge) {
    Account account = grant.account(charge.axis()).tightest();
    if (charge.amount().compareTo(account.left()) <= 0) {
      return null;
    }
    String left = Words.amount(account.left().max(BigDecimal.ZERO));
    return new Denial(
        Reason.BUDGET_EXCEEDED,
        charge.axis(),
        what
            + " costs "
            + Words.amount(charge.amount())
            + " "
            + charge.axis()
            + ", and "
            + account.owner().agent().name()
            + " has "
            + left
            + " of "
            + Words.amount(account.limit())
            + " left",
        "Only "
            + left
            + " "
            + charge.axis()
            + " of the budget is left. Spend no more than that, or report that it is not enough.");
  }
}
