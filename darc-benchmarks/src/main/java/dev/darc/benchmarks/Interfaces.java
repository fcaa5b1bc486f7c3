package dev.darc.benchmarks;

import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.item;
import static dev.darc.contract.Rule.require;

import dev.darc.AsyncTool;
import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.GuardedInterface;
import dev.darc.GuardedTool;
import dev.darc.benchmarks.Payments.Payment;
import dev.darc.contract.Contract;
import dev.darc.decision.DeniedException;
import dev.darc.decision.Outcome;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.policy.Cel;
import dev.darc.tool.Tool;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * One guarded call through each interface that users have, on the usual arguments and on 100 KB.
 */
@State(Scope.Thread)
public class Interfaces {
  /** The same tool as a method. */
  public interface Bank {
    String method(long amount, String currency, String recipient, String memo);
  }

  private static final String SCHEMA =
      """
      {"type": "object", "required": ["amount"], "properties": {"amount": {"type": "integer"},
       "currency": {"type": "string"}, "recipient": {"type": "string"}, "memo": {"type": "string"}}}
      """;

  private final Darc darc = Darc.inMemory();
  private final Payments payments = new Payments(1);
  private final GuardedTool<String, String> text =
      darc.guard(Team.tool("text").input(String.class), args -> "paid");
  private final GuardedTool<Payment, String> typed =
      darc.guard(Team.tool("typed").input(Payment.class), args -> "paid");
  private final GuardedTool<JsonObject, String> schema =
      darc.guard(Team.tool("schema").schema(SCHEMA), args -> "paid");
  private final AsyncTool<JsonObject, String> async =
      darc.guardAsync(Team.tool("async"), args -> CompletableFuture.completedFuture("paid"));
  private final GuardedInterface<Bank> guarded =
      darc.guardInterface(
          Bank.class, (amount, currency, recipient, memo) -> "paid", Team.tool("method"));
  private final GuardedTool<JsonObject, String> cel = darc.guard(Team.tool("cel"), args -> "paid");
  private final GuardedTool<JsonObject, String> large =
      darc.guard(Tool.named("large").accepts(Label.INTERNAL), args -> "paid");
  private final Grant grant = darc.grant("agent", contract());
  private final Bank bank = guarded.as(grant);
  private final String rows10Kb = rows(130);
  private final String rows100Kb = rows(1300);

  private static Contract contract() {
    Contract.Builder terms = Contract.named("all").budget("usd", 1_000_000_000_000_000L);
    Stream.of("text", "typed", "schema", "async", "method")
        .forEach(tool -> terms.allow(tool, Team.rule(500)));
    String rule =
        "args.amount <= 500 && args.currency in %s && args.recipient in %s && size(args.memo) <= 200"
            .formatted(Json.from(Payments.CURRENCIES), Json.from(Payments.RECIPIENTS));
    return terms
        .allow("cel", require("rule", Cel.condition(rule)))
        .allow("large", arg("rows").each(item().fields(arg("amount").atMost(1000))))
        .build();
  }

  private String rows(int count) {
    return Stream.generate(payments::next)
        .map(Payments.Input::json)
        .filter(json -> json.length() < 80)
        .limit(count)
        .collect(Collectors.joining(",", "{\"rows\":[", "]}"));
  }

  @Benchmark
  public Outcome<String> jsonText() {
    return text.call(grant, payments.next().json());
  }

  @Benchmark
  public Outcome<String> typedValue() {
    return typed.call(grant, payments.next().payment());
  }

  @Benchmark
  public Outcome<String> typedFromJson() {
    return typed.callJson(grant, payments.next().json());
  }

  @Benchmark
  public Outcome<String> withSchema() {
    return schema.callJson(grant, payments.next().json());
  }

  @Benchmark
  public Outcome<String> withCel() {
    return cel.callJson(grant, payments.next().json());
  }

  @Benchmark
  public Outcome<String> asynchronous() {
    return async.callJson(grant, payments.next().json()).join();
  }

  @Benchmark
  public Object proxy() {
    Payment payment = payments.next().payment();
    try {
      return bank.method(payment.amount(), payment.currency(), payment.recipient(), payment.memo());
    } catch (DeniedException e) {
      return e;
    }
  }

  @Benchmark
  public String arguments10Kb() {
    return large.callJson(grant, rows10Kb).orElseThrow();
  }

  @Benchmark
  public String arguments100Kb() {
    return large.callJson(grant, rows100Kb).orElseThrow();
  }
}
