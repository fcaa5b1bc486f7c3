package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.after;
import static dev.darc.decision.Reason.CHECK_ERROR;
import static dev.darc.decision.Reason.ESCALATION;
import static dev.darc.decision.Reason.OBLIGATION_UNMET;
import static dev.darc.decision.Reason.PREREQUISITE_MISSING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.contract.Contract;
import dev.darc.contract.Obligation;
import dev.darc.decision.Outcome;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.tool.Tool;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ObligationTest {
  private static final Contract BUYER =
      Contract.named("buyer")
          .allow("*")
          .budget("usd", 100)
          .duty("receipt", "pay", "receipt")
          .build();
  private static final Contract ALL = Contract.named("all").allow("*").inheritBudget().build();

  private final World world =
      new World(
          builder ->
              builder
                  .transformation(
                      "by-sms",
                      inherited ->
                          inherited instanceof Obligation.Duty duty
                              ? Optional.of(new Obligation.Duty(duty.name(), duty.after(), "sms"))
                              : Optional.empty())
                  .transformation("never", inherited -> Optional.empty())
                  .transformation(
                      "broken",
                      inherited -> {
                        throw new IllegalStateException("bug");
                      }));

  @Test
  void aDutyBelongsToTheGrantThatDeclaresIt() {
    Grant top =
        world.darc.grant("top", Contract.named("top").allow("*").budget("usd", 100).build());
    Grant owner = top.delegate("owner", BUYER).orElseThrow();
    Grant worker = owner.delegate("worker", ALL).orElseThrow();
    assertAllowed(world.call(worker, "receipt"));
    assertAllowed(world.pay(worker, 1));

    assertAllowed(worker.complete());
    assertAllowed(world.call(top, "receipt"));
    assertDenied(owner.complete(), OBLIGATION_UNMET, "receipt");
    assertDenied(top.complete(), OBLIGATION_UNMET, "receipt");
    assertAllowed(world.call(owner.delegate("clerk", ALL).orElseThrow(), "receipt"));
    assertAllowed(top.complete());
    assertThat(world.events("duty-breached")).isEmpty();
  }

  @Test
  void aFailedCallNeitherOpensADutyNorMeetsAPrerequisite() {
    GuardedTool<JsonObject, String> failing =
        world.darc.guard(
            Tool.named("pay").costs("usd", "/amount"),
            args -> {
              throw new IllegalStateException();
            });
    Grant grant =
        world.darc.grant(
            "a",
            Contract.named("a")
                .allow("pay")
                .allow("receipt", after("pay"))
                .budget("usd", 9)
                .duty("receipt", "pay", "receipt")
                .build());

    assertThatThrownBy(() -> failing.callJson(grant, "{\"amount\":1}"))
        .isInstanceOf(IllegalStateException.class);
    assertDenied(world.call(grant, "receipt"), PREREQUISITE_MISSING);
    assertAllowed(grant.complete());
  }

  @Test
  void onlyACallThatStartsAfterTheTriggerSucceededClosesTheDuty() {
    CompletableFuture<String> paying = new CompletableFuture<>();
    AsyncTool<JsonObject, String> pay =
        world.darc.guardAsync(Tool.named("pay").costs("usd", "/amount"), args -> paying);
    Grant grant = world.darc.grant("a", BUYER);
    CompletableFuture<Outcome<String>> paid = pay.callJson(grant, "{\"amount\":1}");

    assertDenied(grant.complete(), OBLIGATION_UNMET);
    assertAllowed(
        world
            .darc
            .guard(Tool.named("receipt"), args -> paying.complete("paid"))
            .callJson(grant, ""));
    assertAllowed(paid.join());
    assertDenied(grant.complete(), OBLIGATION_UNMET);
    assertAllowed(world.call(grant, "receipt"));
    assertAllowed(grant.complete());
  }

  @Test
  void revocationAndExpiryRecordTheBreachEvenOfAnAbandonedTask() {
    Grant revoked = world.darc.grant("revoked", BUYER);
    assertAllowed(world.pay(revoked, 1));
    assertAllowed(world.pay(world.darc.grant("abandoned", BUYER), 1));

    revoked.revoke("stop");
    world.advance(Duration.ofHours(1));
    assertThat(world.darc.grant("unrelated", ALL).stands()).isTrue();

    assertThat(world.events("duty-breached"))
        .extracting(event -> event.get("agent").asString())
        .containsExactly("revoked", "abandoned");
  }

  @Test
  void aRegisteredTransformationReplacesADutyWithoutSheddingIt() {
    Grant boss = world.darc.grant("boss", BUYER);
    Grant child =
        boss.delegate(
                "child", terms -> terms.allow("*").inheritBudget().transform("receipt", "by-sms"))
            .orElseThrow();
    assertAllowed(world.pay(child, 1));
    child.revoke("to be rid of the duty");

    World restarted = world.otherNode();
    Grant resumed = restarted.resume(boss);
    assertAllowed(restarted.call(resumed, "receipt"));
    assertDenied(resumed.complete(), OBLIGATION_UNMET, "receipt");
    assertAllowed(restarted.call(resumed, "sms"));
    assertAllowed(resumed.complete());
    assertThat(world.events("grant-issued").get(1).get("transformed").asList().get(0).get("via"))
        .isEqualTo(Json.of("by-sms"));
  }

  @Test
  void nothingElseReplacesAnObligation() {
    Grant boss = world.darc.grant("boss", BUYER);

    assertDenied(
        boss.delegate("a", terms -> terms.transform("receipt", "unregistered")),
        ESCALATION,
        "receipt");
    assertDenied(
        boss.delegate("a", terms -> terms.transform("receipt", "never")), ESCALATION, "receipt");
    assertDenied(
        boss.delegate("a", terms -> terms.transform("receipt", "broken")), CHECK_ERROR, "receipt");

    Grant renamer =
        boss.delegate("a", terms -> terms.allow("*").inheritBudget().duty("receipt", "pay", "sms"))
            .orElseThrow();
    assertAllowed(world.pay(renamer, 1));
    assertAllowed(world.call(renamer, "sms"));
    assertDenied(boss.complete(), OBLIGATION_UNMET);
  }
}
