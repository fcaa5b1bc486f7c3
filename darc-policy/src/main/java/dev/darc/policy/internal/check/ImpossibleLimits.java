package dev.darc.policy.internal.check;

import dev.darc.contract.Limit;
import dev.darc.contract.Rule;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.Pointer;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Limits that no value meets, once all the entries that match a tool are put together. */
final class ImpossibleLimits {
  private ImpossibleLimits() {}

  /** Those on required arguments, which stop the tool. */
  static List<Flaw> on(Terms terms, Tool<?> tool) {
    List<Flaw> flaws = new ArrayList<>();
    for (Limit limit : terms.limitsOn(tool.name())) {
      if (!limit.admits(null)) {
        absence(tool, limit)
            .or(() -> contradiction(tool, limit))
            .map(
                why ->
                    Obstacles.neverRuns(
                        tool.name(), placeOf(terms, tool, limit), describe(limit, why)))
            .ifPresent(flaws::add);
      }
    }
    return flaws;
  }

  /**
   * Those that a call meets only by leaving an argument out or empty. An optional {@code one_of:
   * []} is how to ask for that, so it is not reported.
   */
  static List<Flaw> evadable(Terms terms, Tool<?> tool) {
    List<Flaw> flaws = new ArrayList<>();
    for (Limit limit : terms.limitsOn(tool.name())) {
      Optional.of(limit)
          .filter(it -> it.admits(null) && !it.equals(Rule.arg(it.name()).optional().oneOf()))
          .flatMap(optional -> contradiction(tool, optional))
          .or(new LimitShape(limit.toJson())::contradictionOfItems)
          .map(why -> new Flaw(placeOf(terms, tool, limit), describe(limit, why)))
          .ifPresent(flaws::add);
    }
    return flaws;
  }

  private static String describe(Limit limit, String why) {
    return "no value meets the limit on %s, since %s. Correct the limit"
        .formatted(Words.quote(limit.name()), why);
  }

  private static Optional<String> absence(Tool<?> tool, Limit limit) {
    return tool.argumentNames()
        .filter(names -> !names.contains(limit.name()))
        .map(names -> "it is not optional and the tool's schema has no such argument");
  }

  private static Optional<String> contradiction(Tool<?> tool, Limit limit) {
    LimitShape shape = new LimitShape(limit.toJson());
    Set<Json.Kind> taken = ArgumentKinds.declaredBy(tool, Pointer.ROOT.child(limit.name()));
    if (shape.contradiction().isPresent()) {
      return shape.contradiction();
    }
    if (!taken.isEmpty() && Collections.disjoint(taken, shape.kindsAt(List.of()))) {
      return Optional.of("the tool takes " + ArgumentKinds.phrase(taken) + " there");
    }
    return shape
        .candidates()
        .filter(values -> values.stream().noneMatch(limit::admits))
        .map(values -> "each value that it lists fails its other parts");
  }

  private static Pointer placeOf(Terms terms, Tool<?> tool, Limit limit) {
    return terms.entriesOf(tool.name()).stream()
        .filter(
            entry ->
                terms.rulesOf(entry, Limit.class).stream()
                    .anyMatch(own -> own.name().equals(limit.name())))
        .reduce((earlier, later) -> later)
        .map(entry -> Flaw.at("allow", entry.text(), "args", limit.name()))
        .orElseThrow();
  }
}
