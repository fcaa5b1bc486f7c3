package dev.darc.policy.internal.check;

import dev.darc.condition.Condition;
import dev.darc.contract.Contract;
import dev.darc.contract.Rule;
import dev.darc.contract.ToolPattern;
import dev.darc.internal.text.Words;
import dev.darc.json.Pointer;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import dev.darc.policy.internal.cel.Forecast;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What, in a contract's own terms, refuses every call of a tool that it allows. */
final class Obstacles {
  private final Terms terms;
  private final Levels levels;
  private final Set<String> unobstructed = new LinkedHashSet<>();
  private final List<Flaw> flaws = new ArrayList<>();
  private final List<Clause> clauses;

  Obstacles(Terms terms, Levels levels) {
    this.terms = terms;
    this.levels = levels;
    clauses = Clause.in(terms.contract());
    Map<String, String> excluded = new HashMap<>();
    for (Tool<?> tool : terms.allowed().values()) {
      exclusion(tool).ifPresentOrElse(why -> excluded.put(tool.name(), why), () -> examine(tool));
    }
    terms.contract().allowed().keySet().forEach(entry -> reportExcluded(entry, excluded));
  }

  /** The allowed tools that some call could run, prerequisites aside. */
  Set<String> unobstructed() {
    return unobstructed;
  }

  List<Flaw> flaws() {
    return flaws;
  }

  static Flaw neverRuns(String tool, Pointer at, String why) {
    return new Flaw(at, Words.quote(tool) + " can never run: " + why);
  }

  /** Carving some tools out of a pattern is what prohibitions and ceilings are for. */
  private void reportExcluded(ToolPattern entry, Map<String, String> excluded) {
    Collection<String> matched = entry.among(terms.allowed().keySet());
    if (excluded.keySet().containsAll(matched)) {
      for (String tool : matched) {
        flaws.add(
            neverRuns(
                tool,
                Flaw.at("allow", entry.text()),
                excluded.get(tool) + ", or stop allowing the tool"));
      }
    }
  }

  private Optional<String> exclusion(Tool<?> tool) {
    Contract contract = terms.contract();
    Label returned = tool.returned(levels).classification();
    return contract
        .maxEffect()
        .filter(tool.effect()::isStrongerThan)
        .map(
            most ->
                "it is %s, and max_effect is %s. Raise max_effect".formatted(tool.effect(), most))
        .or(() -> prohibition(tool))
        .or(
            () ->
                contract
                    .ceiling()
                    .filter(ceiling -> !returned.fits(ceiling))
                    .map(
                        ceiling ->
                            "it returns %s, which is above the ceiling %s. Raise the ceiling"
                                .formatted(returned, ceiling)));
  }

  private Optional<String> prohibition(Tool<?> tool) {
    return terms.contract().prohibitions().stream()
        .filter(rule -> rule.covers(tool.name()) && alwaysHolds(rule.when(), tool))
        .findFirst()
        .map(
            rule ->
                "the prohibition %s covers every call. Narrow it"
                    .formatted(Words.quote(rule.name())));
  }

  private static boolean alwaysHolds(@Nullable Condition when, Tool<?> tool) {
    return when == null || Forecast.of(when, tool) == Forecast.ALWAYS_TRUE;
  }

  private void examine(Tool<?> tool) {
    List<Flaw> found = new ArrayList<>(ImpossibleLimits.on(terms, tool));
    found.addAll(callLimits(tool));
    found.addAll(conditions(tool));
    found.addAll(Budgets.shortOf(terms, tool));
    flaws.addAll(found);
    flaws.addAll(ImpossibleLimits.evadable(terms, tool));
    if (found.isEmpty()) {
      unobstructed.add(tool.name());
    }
  }

  private List<Flaw> callLimits(Tool<?> tool) {
    return terms.entriesOf(tool.name()).stream()
        .filter(
            entry ->
                terms.rulesOf(entry, Rule.CallLimit.class).stream()
                    .anyMatch(limit -> limit.calls() == 0))
        .map(
            entry ->
                neverRuns(
                    tool.name(),
                    Flaw.at("allow", entry.text(), "max_calls"),
                    "max_calls is 0. Raise it, or stop allowing the tool"))
        .toList();
  }

  private List<Flaw> conditions(Tool<?> tool) {
    List<Flaw> found = new ArrayList<>();
    for (Clause clause : clauses) {
      if (clause.tools().stream().noneMatch(pattern -> pattern.matches(tool.name()))) {
        continue;
      }
      Forecast forecast = Forecast.of(clause.condition(), tool);
      if (forecast == Forecast.ALWAYS_FAILS) {
        String why =
            " is an error for every call. It must give true or false, and guard with has() an argument that the tool lacks";
        found.add(neverRuns(tool.name(), clause.at(), clause.phrase() + why));
      } else if (forecast == Forecast.ALWAYS_FALSE && clause.role() == Clause.Role.REQUIREMENT) {
        found.add(
            neverRuns(
                tool.name(),
                clause.at(),
                clause.phrase() + " is false for every call. Correct or remove it"));
      }
    }
    return found;
  }
}
