package dev.darc.cli;

import dev.darc.decision.Hop;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;

/** Grants, as reports show them. */
final class Hops {
  private Hops() {}

  static String describe(Hop hop) {
    return "%s  %s  %s  started %s  contract %s%s"
        .formatted(
            hop.grant(),
            hop.agent(),
            hop.time(),
            hop.label(),
            hop.contract().name(),
            hop.contract().goal().map(goal -> ", goal " + Words.quote(goal)).orElse(""));
  }

  static Json toJson(Hop hop) {
    String parent = hop.parent();
    return JsonObject.builder()
        .put("task", hop.task())
        .put("grant", hop.grant())
        .put("parent", parent == null ? Json.ofNull() : Json.of(parent))
        .put("agent", hop.agent())
        .put("time", hop.time().toString())
        .put("label", hop.label().toJson())
        .put("contract", hop.contract().name())
        .put("terms", hop.contract().toJson())
        .build();
  }
}
