package dev.darc.benchmarks;

import static dev.darc.contract.Rule.arg;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.Toolbox;
import dev.darc.contract.Contract;
import dev.darc.contract.Rule;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.tool.Tool;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;

/** A runtime whose tools each have the reference rule, a cost and a label. */
final class Team {
  final Darc darc;
  final Toolbox toolbox;

  private final int tools;

  Team(Darc darc, int tools) {
    this.darc = darc;
    this.tools = tools;
    toolbox =
        darc.toolbox(
            IntStream.range(0, tools)
                .mapToObj(i -> darc.guard(tool(Payments.toolName(i)), args -> "paid"))
                .toList());
  }

  static Tool<JsonObject> tool(String name) {
    return Tool.named(name).costs("usd", "/amount").classification(Label.INTERNAL);
  }

  static Rule[] rule(int most) {
    return new Rule[] {
      arg("amount").atMost(most),
      arg("currency").oneOf(Payments.CURRENCIES),
      arg("recipient").oneOf(Payments.RECIPIENTS),
      arg("memo").maxLength(200)
    };
  }

  /** A new task. Each hop tightens the amount, and the last reaches the reference rule. */
  Grant grantAt(int depth) {
    Contract.Builder root =
        Contract.named("root")
            .budget("usd", 1_000_000_000_000_000L)
            .maxDepth(32)
            .expiresIn(Duration.ofDays(1));
    IntStream.range(0, tools).forEach(i -> root.allow(Payments.toolName(i), rule(500 + depth)));
    Grant grant =
        darc.conversation("customer", UUID.randomUUID().toString()).grant("agent-0", root.build());
    for (int hop = 1; hop <= depth; hop++) {
      int most = 500 + depth - hop;
      grant =
          grant
              .delegate(
                  "agent-" + hop,
                  terms -> terms.allow("pay_*", arg("amount").atMost(most)).inheritBudget())
              .orElseThrow();
    }
    return grant;
  }
}
