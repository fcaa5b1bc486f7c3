package dev.darc.policy.internal.check;

import dev.darc.contract.Rule;
import dev.darc.contract.ToolPattern;
import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tools that wait for what can never come. A prerequisite may be met anywhere in the task, so it is
 * enough that a possible parent can run it.
 */
final class Prerequisites {
  private final Map<Terms, Set<String>> unobstructed = new HashMap<>();
  private final Map<Terms, Set<String>> reachableAlone = new HashMap<>();

  void add(Terms terms, Set<String> tools) {
    unobstructed.put(terms, tools);
    reachableAlone.put(terms, reachable(terms, Set.of()));
  }

  List<Flaw> flawsOf(Terms terms, List<Terms> parents) {
    Set<String> elsewhere = new HashSet<>();
    parents.forEach(parent -> elsewhere.addAll(reachableAlone.getOrDefault(parent, Set.of())));
    if (terms.needsParent() && parents.isEmpty()) {
      // Its parent is written elsewhere, and may allow any other tool.
      elsewhere.addAll(terms.declared().keySet());
      elsewhere.removeAll(terms.allowed().keySet());
    }
    Set<String> met = reachable(terms, elsewhere);
    List<Flaw> flaws = new ArrayList<>();
    for (String tool : unobstructed.getOrDefault(terms, Set.of())) {
      for (ToolPattern entry : terms.entriesOf(tool)) {
        awaited(terms.rulesOf(entry, Rule.Prerequisite.class))
            .filter(first -> !met.contains(first))
            .map(first -> "it waits for " + Words.quote(first) + ", " + whyNot(terms, tool, first))
            .forEach(
                why ->
                    flaws.add(
                        Obstacles.neverRuns(tool, Flaw.at("allow", entry.text(), "after"), why)));
      }
    }
    return flaws;
  }

  /** The tools that can succeed in a task, given those that can under other contracts. */
  private Set<String> reachable(Terms terms, Set<String> elsewhere) {
    Set<String> met = new HashSet<>(elsewhere);
    int before;
    do {
      before = met.size();
      for (String tool : unobstructed.getOrDefault(terms, Set.of())) {
        if (!met.contains(tool) && awaitedBy(terms, tool).allMatch(met::contains)) {
          met.add(tool);
        }
      }
    } while (met.size() > before);
    return met;
  }

  private static String whyNot(Terms terms, String tool, String first) {
    if (!terms.allowed().containsKey(first)) {
      return "which neither this contract nor a possible parent can run. Allow it, or remove it from \"after\"";
    }
    return leadsBack(terms, first, tool)
        ? "and so for itself. Break the cycle"
        : "which can never run either. Correct that first";
  }

  private static boolean leadsBack(Terms terms, String from, String to) {
    List<String> queue = new ArrayList<>(List.of(from));
    Set<String> seen = new HashSet<>(queue);
    for (int i = 0; i < queue.size(); i++) {
      awaitedBy(terms, queue.get(i)).filter(seen::add).forEach(queue::add);
    }
    return seen.contains(to);
  }

  private static Stream<String> awaitedBy(Terms terms, String tool) {
    return awaited(terms.rulesOn(tool, Rule.Prerequisite.class));
  }

  private static Stream<String> awaited(List<Rule.Prerequisite> rules) {
    return rules.stream().flatMap(rule -> rule.tools().stream());
  }
}
