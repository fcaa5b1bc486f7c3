package dev.darc.policy.internal.check;

import dev.darc.internal.text.Words;
import dev.darc.policy.internal.cel.Forecast;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.List;

/** Conditions that never stop a call of any tool that they judge. */
final class ConstantConditions {
  private ConstantConditions() {}

  static List<Flaw> in(Terms terms) {
    List<Flaw> flaws = new ArrayList<>();
    for (Clause clause : Clause.in(terms.contract())) {
      boolean required = clause.role() == Clause.Role.REQUIREMENT;
      Forecast idle = required ? Forecast.ALWAYS_TRUE : Forecast.ALWAYS_FALSE;
      List<Tool<?>> tools = clause.among(terms.allowed());
      if (!tools.isEmpty()
          && tools.stream().allMatch(tool -> Forecast.of(clause.condition(), tool) == idle)) {
        flaws.add(
            new Flaw(
                clause.at(),
                "%s can never %s: it is %s for every call of %s. Correct or remove it"
                    .formatted(
                        clause.phrase(),
                        required ? "refuse a call" : "match",
                        required,
                        Words.list(tools))));
      }
    }
    return flaws;
  }
}
