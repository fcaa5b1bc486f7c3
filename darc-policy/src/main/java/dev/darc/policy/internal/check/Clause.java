package dev.darc.policy.internal.check;

import dev.darc.condition.Condition;
import dev.darc.contract.Contract;
import dev.darc.contract.Prohibition;
import dev.darc.contract.Rule;
import dev.darc.contract.ToolPattern;
import dev.darc.internal.text.Words;
import dev.darc.json.Pointer;
import dev.darc.policy.internal.cel.ArgumentUses;
import dev.darc.policy.internal.cel.Expression;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A condition in a contract, with the tools whose calls it judges.
 *
 * @param at its place in the contract's written form
 */
record Clause(Role role, String name, Condition condition, List<ToolPattern> tools, Pointer at) {
  enum Role {
    REQUIREMENT("the condition"),
    APPROVAL("the approval rule"),
    PROHIBITION("the prohibition");

    private final String phrase;

    Role(String phrase) {
      this.phrase = phrase;
    }
  }

  static List<Clause> in(Contract contract) {
    List<Clause> clauses = new ArrayList<>();
    contract
        .allowed()
        .forEach(
            (pattern, rules) -> rules.forEach(rule -> of(pattern, rule).ifPresent(clauses::add)));
    for (Prohibition rule : contract.prohibitions()) {
      Condition when = rule.when();
      if (when != null) {
        clauses.add(
            new Clause(
                Role.PROHIBITION,
                rule.name(),
                when,
                rule.tools(),
                Flaw.at("forbid", rule.name(), "when")));
      }
    }
    return clauses;
  }

  private static Optional<Clause> of(ToolPattern pattern, Rule rule) {
    Pointer entry = Flaw.at("allow", pattern.text());
    if (rule instanceof Rule.Requirement it) {
      Pointer at = entry.child("require").child(it.name());
      return Optional.of(
          new Clause(Role.REQUIREMENT, it.name(), it.condition(), List.of(pattern), at));
    }
    if (rule instanceof Rule.Approval it) {
      Pointer at = entry.child("ask_when").child(it.name());
      return Optional.of(
          new Clause(Role.APPROVAL, it.name(), it.condition(), List.of(pattern), at));
    }
    return Optional.empty();
  }

  /** Those of the tools that this judges. */
  List<Tool<?>> among(Map<String, ? extends Tool<?>> candidates) {
    return tools.stream()
        .flatMap(pattern -> pattern.among(candidates.keySet()).stream())
        .distinct()
        .<Tool<?>>map(name -> Objects.requireNonNull(candidates.get(name)))
        .toList();
  }

  Optional<ArgumentUses> uses() {
    return Expression.of(condition).map(Expression::uses);
  }

  String phrase() {
    return role.phrase + " " + Words.quote(name);
  }
}
