package dev.darc;

import static dev.darc.contract.Rule.after;
import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.askWhen;
import static dev.darc.contract.Rule.maxCalls;
import static dev.darc.contract.Rule.require;

import dev.darc.condition.Condition;
import dev.darc.contract.Contract;
import dev.darc.contract.Limit;
import dev.darc.contract.Prohibition;
import dev.darc.contract.ToolPattern;
import dev.darc.label.Label;
import dev.darc.tool.Effect;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Random contracts and calls over a few tools and values, so that they often meet at the edges. */
final class Contracts {
  private static final List<String> TOOLS = List.of("pay", "search", "post", "wiki", "crm");
  private static final List<Condition> CONDITIONS =
      List.of(
          Condition.of("even", call -> call.arg("amount").asNumber().intValue() % 2 == 0),
          Condition.of("has-to", call -> call.args().has("to")),
          Condition.of("yes", call -> true));

  record Call(String tool, String json) {}

  private Contracts() {}

  static Arbitrary<Call> calls() {
    return Combinators.combine(
            Arbitraries.of("pay", "pay", "pay", "search", "post", "wiki", "crm"),
            Arbitraries.oneOf(
                Arbitraries.integers().between(-1, 9).map(n -> "'amount':" + n),
                Arbitraries.of("'amount':1", "'amount':2", "'amount':'2'", "'other':1")),
            Arbitraries.of("", ",'to':'a'", ",'to':'b'", ",'to':'ccc'"))
        .as((tool, amount, to) -> new Call(tool, "{" + amount + to + "}"));
  }

  /** Each element sets a different term, so any subset builds. */
  static Arbitrary<List<Consumer<Contract.Builder>>> terms() {
    List<Arbitrary<Consumer<Contract.Builder>>> all =
        List.of(
            Arbitraries.of("*", "*", "p*", "pay").map(tool -> terms -> terms.allow(tool)),
            sometimes(
                Combinators.combine(Arbitraries.of("pay", "p*", "*"), limits())
                    .as((tool, rule) -> terms -> terms.allow(tool, rule))),
            sometimes(
                Combinators.combine(Arbitraries.of(TOOLS), limits())
                    .as((tool, rule) -> terms -> terms.allow(tool, rule))),
            sometimes(
                Arbitraries.of(CONDITIONS)
                    .map(when -> terms -> terms.allow("pay", require("needed", when)))),
            rarely(
                Arbitraries.of(CONDITIONS)
                    .map(when -> terms -> terms.allow("p*", askWhen("ask", when).approvers(2)))),
            rarely(Arbitraries.of(TOOLS).map(tool -> terms -> terms.forbid("tool", tool))),
            rarely(
                Arbitraries.of(CONDITIONS)
                    .map(
                        when ->
                            terms ->
                                terms.forbid(
                                    new Prohibition(
                                        "when", List.of(new ToolPattern("p*")), when)))),
            rarely(Arbitraries.of(TOOLS).map(tool -> terms -> terms.allow("pay", after(tool)))),
            sometimes(
                Arbitraries.integers()
                    .between(0, 3)
                    .map(calls -> terms -> terms.allow("p*", maxCalls(calls)))),
            rarely(
                Arbitraries.integers()
                    .between(1, 3)
                    .map(
                        calls ->
                            terms ->
                                terms.allow("p*", maxCalls(calls).per(Duration.ofMinutes(1))))),
            rarely(Arbitraries.of(Effect.class).map(effect -> terms -> terms.maxEffect(effect))),
            rarely(
                Arbitraries.of(Label.PUBLIC, Label.INTERNAL, Label.CONFIDENTIAL)
                    .map(label -> terms -> terms.ceiling(label))),
            rarely(
                Arbitraries.integers().between(0, 4).map(depth -> terms -> terms.maxDepth(depth))),
            Arbitraries.integers()
                .between(0, 24)
                .map(
                    usd ->
                        terms -> {
                          if (usd > 15) {
                            terms.inheritBudget();
                          } else {
                            terms.budget("usd", usd);
                          }
                        }));
    return Combinators.combine(all).as(chosen -> chosen);
  }

  static Arbitrary<Contract> contracts() {
    return terms().map(Contracts::build);
  }

  static Contract build(List<Consumer<Contract.Builder>> terms) {
    Contract.Builder builder = Contract.named("random");
    terms.forEach(term -> term.accept(builder));
    return builder.build();
  }

  private static Arbitrary<Limit> limits() {
    return Arbitraries.oneOf(
        Arbitraries.integers().between(0, 9).map(n -> arg("amount").atMost(n)),
        Arbitraries.integers().between(0, 4).map(n -> arg("amount").atLeast(n).optional()),
        Arbitraries.of(
            arg("to").oneOf("a", "b"),
            arg("to").oneOf("b").optional(),
            arg("to").noneOf("a"),
            arg("to").matches("[ab]"),
            arg("to").matches("c*|a").optional(),
            arg("to").maxLength(1),
            arg("to").equalTo("a")));
  }

  private static Arbitrary<Consumer<Contract.Builder>> sometimes(
      Arbitrary<Consumer<Contract.Builder>> term) {
    return term.optional(0.35).map(chosen -> chosen.orElse(terms -> {}));
  }

  private static Arbitrary<Consumer<Contract.Builder>> rarely(
      Arbitrary<Consumer<Contract.Builder>> term) {
    return term.optional(0.12).map(chosen -> chosen.orElse(terms -> {}));
  }
}
