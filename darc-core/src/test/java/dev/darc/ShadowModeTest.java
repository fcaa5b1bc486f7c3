package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.askWhen;
import static dev.darc.decision.Reason.REVOKED;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static dev.darc.decision.Reason.WRITE_DOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.contract.Contract;
import dev.darc.decision.Outcome;
import dev.darc.label.Label;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShadowModeTest {
  private static final Contract BUYER =
      Contract.named("buyer")
          .allow("pay", arg("amount").atMost(50), askWhen("ask", call -> call.args().has("odd")))
          .budget("usd", 60)
          .duty("receipt", "pay", "receipt")
          .build();

  private final World shadow = new World(DarcBuilder::shadowModeEnforcingNothing);

  private static List<String> reasonsAfterTheSameCalls(World world) {
    Grant grant = world.darc.grant("a", BUYER);
    List<Outcome<?>> unused =
        List.of(
            world.pay(grant, 55),
            world.pay(grant, 50),
            world.pay(grant, 20),
            world.call(grant, "pay", "{'amount':1,'odd':1}"),
            world.pay(grant, 10),
            world.call(grant, "post"));
    return world.events("call-denied").stream()
        .map(event -> event.get("reason").asString())
        .toList();
  }

  @Test
  void itRecordsTheVerdictsThatEnforcementWouldGiveAndRunsEverything() {
    assertThat(reasonsAfterTheSameCalls(shadow))
        .containsExactly(
            "ARGUMENT_REJECTED", "BUDGET_EXCEEDED", "APPROVAL_REQUIRED", "TOOL_NOT_GRANTED")
        .isEqualTo(reasonsAfterTheSameCalls(new World()));
    assertThat(shadow.ran).hasSize(6);
    assertThat(shadow.darc.approvals().open()).isEmpty();
  }

  @Test
  void theJournalSaysThatNothingIsEnforced() {
    Grant grant = shadow.darc.grant("a", BUYER);
    assertAllowed(shadow.pay(grant, 55));
    assertAllowed(shadow.call(null, "post"));
    assertAllowed(grant.delegate("b", terms -> terms.allow("post")));

    assertThat(
            Stream.of("grant-issued", "call-denied", "call-admitted", "request-denied")
                .flatMap(type -> shadow.events(type).stream()))
        .hasSize(6)
        .allSatisfy(event -> assertThat(event.get("enforced").asBoolean()).isFalse());
  }

  @Test
  void whatShadowModeLetThroughGainsNothingOnceItIsEnforced() {
    Grant grant =
        shadow
            .darc
            .conversation("kim", "chat")
            .grant("a", Contract.named("a").allow("post").ceiling(Label.RESTRICTED).build());
    Grant greedy =
        grant
            .delegate("b", terms -> terms.allow("pay").allow("post").budget("usd", 9))
            .orElseThrow();
    assertAllowed(shadow.call(greedy, "crm"));
    World enforcing = new World(shadow.journal, builder -> {});

    assertDenied(enforcing.pay(enforcing.resume(greedy), 1), TOOL_NOT_GRANTED);
    assertDenied(enforcing.call(enforcing.resume(grant), "post"), WRITE_DOWN);

    grant.revoke("stop");
    Grant afterwards = grant.delegate("c", terms -> terms.allow("post")).orElseThrow();
    assertAllowed(shadow.call(afterwards, "post"));
    assertDenied(enforcing.darc.principal("kim").resume(afterwards.id()), REVOKED);
  }
}
