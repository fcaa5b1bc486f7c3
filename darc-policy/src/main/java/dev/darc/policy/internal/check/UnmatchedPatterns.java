package dev.darc.policy.internal.check;

import dev.darc.contract.Prohibition;
import dev.darc.contract.ToolPattern;
import dev.darc.internal.text.Words;
import dev.darc.json.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Patterns that match no declared tool. */
final class UnmatchedPatterns {
  private UnmatchedPatterns() {}

  static List<Flaw> in(Terms terms) {
    List<Flaw> flaws = new ArrayList<>();
    for (ToolPattern pattern : terms.contract().allowed().keySet()) {
      unmatched(terms, pattern, "allows", Flaw.at("allow", pattern.text())).ifPresent(flaws::add);
    }
    for (Prohibition rule : terms.contract().prohibitions()) {
      for (int i = 0; i < rule.tools().size(); i++) {
        Pointer at = Flaw.at("forbid", rule.name(), "tools", String.valueOf(i));
        unmatched(terms, rule.tools().get(i), "forbids", at)
            .map(
                flaw ->
                    new Flaw(
                        at,
                        "the prohibition "
                            + Words.quote(rule.name())
                            + " can never match here: "
                            + flaw.problem()))
            .ifPresent(flaws::add);
      }
    }
    return flaws;
  }

  private static Optional<Flaw> unmatched(
      Terms terms, ToolPattern pattern, String verb, Pointer at) {
    Set<String> tools = terms.declared().keySet();
    if (!pattern.among(tools).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Flaw(
            at,
            "the pattern %s %s nothing, since it matches no declared tool. %s"
                .formatted(
                    Words.quote(pattern.text()), verb, Words.suggest(pattern.text(), tools))));
  }
}
