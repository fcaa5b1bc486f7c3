package dev.darc.contract;

import dev.darc.internal.text.Words;
import java.util.List;
import java.util.Objects;

/** Keeps the rules of one {@code allow} entry in a shape that a policy file can write. */
final class RuleList {
  private RuleList() {}

  static void add(List<Rule> rules, Rule rule) {
    Objects.requireNonNull(rule);
    for (int i = 0; i < rules.size(); i++) {
      Rule earlier = rules.get(i);
      if (earlier instanceof Limit a && rule instanceof Limit b && a.name().equals(b.name())) {
        rules.set(i, a.and(b));
        return;
      }
      if (earlier instanceof Rule.Requirement a && rule instanceof Rule.Requirement b) {
        refuseTwice(a.name(), b.name());
      } else if (earlier instanceof Rule.Approval a && rule instanceof Rule.Approval b) {
        refuseTwice(a.name(), b.name());
      }
    }
    rules.add(rule);
  }

  static <T extends Rule> List<T> only(Class<T> kind, List<Rule> rules) {
    return rules.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static void refuseTwice(String earlier, String name) {
    if (earlier.equals(name)) {
      throw new IllegalArgumentException(
          "the rule " + Words.quote(name) + " is set twice on one tool");
    }
  }
}
