package dev.darc.policy.internal.check;

import dev.darc.contract.Limit;
import dev.darc.internal.text.Words;
import dev.darc.json.Pointer;
import dev.darc.tool.Cost;
import dev.darc.tool.Tool;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Costs that a contract's budget cannot meet even once. */
final class Budgets {
  private Budgets() {}

  static List<Flaw> shortOf(Terms terms, Tool<?> tool) {
    if (terms.contract().inheritsBudget()) {
      return List.of();
    }
    Pointer at = Flaw.at("allow", terms.entriesOf(tool.name()).get(0).text());
    return tool.costs().stream()
        .flatMap(cost -> shortfall(terms, tool, cost).stream())
        .map(why -> Obstacles.neverRuns(tool.name(), at, why))
        .toList();
  }

  private static Optional<String> shortfall(Terms terms, Tool<?> tool, Cost cost) {
    BigDecimal budget = terms.contract().budget().getOrDefault(cost.axis(), BigDecimal.ZERO);
    BigDecimal least = leastOf(cost, terms.limitsOn(tool.name()));
    String axis = Words.quote(cost.axis());
    if (budget.signum() == 0 && (cost instanceof Cost.FromArgument || least.signum() > 0)) {
      return Optional.of(
          "it is charged in %s, and with no budget on that axis any charge is refused. Add one, or write \"budget: inherit\" in a child"
              .formatted(axis));
    }
    return least.compareTo(budget) <= 0
        ? Optional.empty()
        : Optional.of(
            "it costs at least %s in %s, and the budget is %s. Raise the budget"
                .formatted(Words.amount(least), axis, Words.amount(budget)));
  }

  private static BigDecimal leastOf(Cost cost, List<Limit> limits) {
    if (cost instanceof Cost.FromArgument from) {
      return limits.stream()
          .filter(limit -> from.pointer().equals(Pointer.ROOT.child(limit.name())))
          .findFirst()
          .flatMap(limit -> new LimitShape(limit.toJson()).least())
          .orElse(BigDecimal.ZERO);
    }
    return ((Cost.Fixed) cost).amount();
  }
}
