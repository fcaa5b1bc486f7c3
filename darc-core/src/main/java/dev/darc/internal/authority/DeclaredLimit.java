package dev.darc.internal.authority;

import dev.darc.contract.Limit;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A limit as one contract declared it, within one {@link ToolRules}. */
public final class DeclaredLimit {
  private final Limit limit;
  private final String contract;

  /** It quotes no value, so it is the same each time. A race only words it twice. */
  private @Nullable Denial denial;

  private DeclaredLimit(Limit limit, String contract) {
    this.limit = limit;
    this.contract = contract;
  }

  /**
   * The inherited limits, then those that a contract adds. A repeated one could never be the first
   * to fail.
   */
  static List<DeclaredLimit> of(List<DeclaredLimit> inherited, List<Limit> added, String contract) {
    if (added.isEmpty()) {
      return inherited;
    }
    List<DeclaredLimit> all = new ArrayList<>();
    inherited.forEach(each -> all.add(new DeclaredLimit(each.limit, each.contract)));
    for (Limit limit : added) {
      if (inherited.stream().noneMatch(each -> each.limit.equals(limit))) {
        all.add(new DeclaredLimit(limit, contract));
      }
    }
    return List.copyOf(all);
  }

  public Limit limit() {
    return limit;
  }

  /** The author learns who set the limit, and the model all that the chain asks of the argument. */
  public Denial denial(ToolRules rules) {
    Denial worded = denial;
    if (worded == null) {
      String subject =
          "the argument " + Words.quote(limit.name()) + " of " + rules.tool().name() + " must be ";
      Limit whole =
          rules.limits().stream()
              .filter(merged -> merged.name().equals(limit.name()))
              .findFirst()
              .orElse(limit);
      worded =
          new Denial(
              Reason.ARGUMENT_REJECTED,
              limit.name(),
              subject + limit + ", as contract " + Words.quote(contract) + " sets",
              "Correct the call: " + subject + whole + ".");
      denial = worded;
    }
    return worded;
  }
}
