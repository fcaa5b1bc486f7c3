package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.GuardedTool;
import dev.darc.decision.Outcome;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.journal.Journal;
import dev.darc.json.JsonObject;
import dev.darc.policy.Policy;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** An app that stays running on a journal while an operator works on it. */
final class Shop implements AutoCloseable {
  private static final Policy POLICY =
      Policy.parse(
          "shop.yaml",
          """
          tools:
            pay: {cost: {usd: /amount}}
            browse: {effect: read}
          contracts:
            buyer:
              budget: {usd: 500}
              allow: {browse: {}, pay: {ask_when: {large: {when: args.amount > 100, approvers: 2}}}}
              memory: {read: [/notes], write: [/notes]}
          """);

  final Darc darc;
  final GuardedTool<JsonObject, String> browse;
  private final GuardedTool<JsonObject, String> pay;
  private final Map<String, String> variables;

  Shop(Darc darc, Map<String, String> variables) {
    this.darc = darc;
    this.variables = variables;
    pay = darc.guard(POLICY.tool("pay"), args -> "paid");
    browse = darc.guard(POLICY.tool("browse"), args -> "a page");
  }

  static Shop in(Path file) {
    return on(JdbcJournal.sqlite(file), Map.of("DARC_JOURNAL", file.toString()));
  }

  static Shop on(Journal journal, Map<String, String> variables) {
    return new Shop(Darc.builder().with(POLICY).open(journal), variables);
  }

  Session operator(Object... args) {
    return Session.in(variables, args);
  }

  Outcome<Grant> tryGrant(String principal, String agent) {
    return darc.principal(principal).tryGrant(agent, POLICY.contract("buyer"));
  }

  Grant grant(String principal, String agent) {
    return tryGrant(principal, agent).orElseThrow();
  }

  Grant delegate(Grant parent, String agent) {
    return parent.delegate(agent, POLICY.contract("buyer")).orElseThrow();
  }

  Outcome<String> pay(Grant grant, int amount) {
    return pay(grant, "{\"amount\": " + amount + "}");
  }

  Outcome<String> pay(Grant grant, String args) {
    return pay.callJson(grant, args);
  }

  /** Admits a payment that never ends. */
  void startPaying(Grant grant, int amount) {
    assertThat(
            darc.guardAsync(POLICY.tool("pay"), args -> new CompletableFuture<String>())
                .callJson(grant, "{\"amount\": " + amount + "}"))
        .isNotDone();
  }

  @Override
  public void close() {
    darc.close();
  }
}
