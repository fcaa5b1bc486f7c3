package dev.darc.policy.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.Pointer;
import dev.darc.policy.internal.cel.ArgumentUses;
import dev.darc.policy.internal.cel.Forecast;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tests for equality that a value of another type slips past: {@code ["staff"] == "staff"} is false
 * and no error, so the prohibition lets the call through.
 */
final class LooseComparisons {
  private LooseComparisons() {}

  static List<Flaw> in(Terms terms, List<Terms> parents) {
    List<Flaw> flaws = new ArrayList<>();
    for (Clause clause : Clause.in(terms.contract())) {
      for (ArgumentUses.Comparison comparison :
          clause.uses().map(ArgumentUses::comparisons).orElse(List.of())) {
        List<Tool<?>> tools =
            clause.among(terms.allowed()).stream()
                .filter(tool -> Forecast.of(clause.condition(), tool) == Forecast.DEPENDS)
                .filter(tool -> mayTake(tool, comparison.path()))
                .toList();
        mismatch(terms, clause, comparison, tools).ifPresent(flaws::add);
        if (clause.role() == Clause.Role.PROHIBITION) {
          unfixed(
                  clause,
                  comparison.path(),
                  tools.stream()
                      .filter(tool -> !isFixed(terms, parents, tool, comparison.path()))
                      .toList())
              .ifPresent(flaws::add);
        }
      }
    }
    return flaws;
  }

  private static Optional<Flaw> unfixed(Clause clause, Pointer path, List<Tool<?>> tools) {
    if (tools.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Flaw(
            clause.at(),
            "%s compares %s, whose type nothing fixes for %s, so a value of another type slips past. Give it a type in the tool's schema, or a limit"
                .formatted(clause.phrase(), spell(path), Words.list(tools))));
  }

  private static Optional<Flaw> mismatch(
      Terms terms, Clause clause, ArgumentUses.Comparison comparison, List<Tool<?>> tools) {
    Json.Kind against = comparison.against();
    Set<Json.Kind> possible =
        tools.stream()
            .flatMap(tool -> ArgumentKinds.under(terms, tool, comparison.path()).stream())
            .collect(toSet());
    if (against == null || possible.isEmpty() || possible.contains(against)) {
      return Optional.empty();
    }
    return Optional.of(
        new Flaw(
            clause.at(),
            "%s compares %s, which is %s, with %s, so the two are never equal. Correct the literal"
                .formatted(
                    clause.phrase(),
                    spell(comparison.path()),
                    ArgumentKinds.phrase(possible),
                    against.phrase())));
  }

  private static boolean mayTake(Tool<?> tool, Pointer path) {
    return tool.argumentNames().map(names -> names.contains(path.segments().get(0))).orElse(true);
  }

  /** A child is also bound by its parent's limits. */
  private static boolean isFixed(Terms terms, List<Terms> parents, Tool<?> tool, Pointer path) {
    Predicate<Terms> fixes = contract -> ArgumentKinds.under(contract, tool, path).size() <= 1;
    return fixes.test(terms) || (terms.needsParent() && parents.stream().anyMatch(fixes));
  }

  private static String spell(Pointer path) {
    return path.segments().stream()
        .map(segment -> segment.equals(ArgumentUses.ANY_ITEM) ? "[]" : "." + Words.oneLine(segment))
        .collect(joining("", "args", ""));
  }
}
