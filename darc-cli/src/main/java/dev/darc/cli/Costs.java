package dev.darc.cli;

import static java.util.stream.Collectors.joining;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** The cost of a call, in the order of its axes. */
final class Costs {
  private Costs() {}

  static String describe(Map<String, BigDecimal> cost) {
    return cost.isEmpty()
        ? "no cost"
        : new TreeMap<>(cost)
            .entrySet().stream()
                .map(charge -> Words.amount(charge.getValue()) + " " + charge.getKey())
                .collect(joining(", "));
  }

  static Json toJson(Map<String, BigDecimal> cost) {
    return JsonObject.of(new TreeMap<>(cost), Json::of);
  }
}
