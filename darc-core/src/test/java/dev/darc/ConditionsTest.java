package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.after;
import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.askWhen;
import static dev.darc.contract.Rule.require;
import static dev.darc.decision.Reason.APPROVAL_REQUIRED;
import static dev.darc.decision.Reason.ARGUMENT_REJECTED;
import static dev.darc.decision.Reason.BUDGET_EXCEEDED;
import static dev.darc.decision.Reason.CHECK_ERROR;
import static dev.darc.decision.Reason.CONDITION_FAILED;
import static dev.darc.decision.Reason.PREREQUISITE_MISSING;
import static dev.darc.decision.Reason.PROHIBITED;
import static dev.darc.decision.Reason.REVOKED;
import static dev.darc.decision.Reason.WRITE_DOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.condition.Condition;
import dev.darc.condition.Facts;
import dev.darc.contract.Contract;
import dev.darc.contract.Prohibition;
import dev.darc.contract.ToolPattern;
import dev.darc.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ConditionsTest {
  private static final Condition OWN_ACCOUNT =
      Condition.of(
          "own-account", call -> call.arg("account").equals(call.fact("customer").get("account")));
  private static final Contract SUPPORT =
      Contract.named("support").allow("search", require("own-account", OWN_ACCOUNT)).build();

  @Test
  void anErrorIsNeverTakenForAnAnswer() {
    World world = new World();
    Condition broken = Condition.of("broken", call -> call.arg("absent").asBoolean());
    List<Consumer<Contract.Builder>> uses =
        List.of(
            terms ->
                terms
                    .allow("search")
                    .forbid(new Prohibition("rule", List.of(new ToolPattern("*")), broken)),
            terms -> terms.allow("search", require("rule", broken)),
            terms -> terms.allow("search", askWhen("rule", broken)),
            terms -> terms.allow("search", require("rule", Condition.named("never-registered"))));
    Grant root = world.darc.grant("root", Contract.named("root").allow("search").build());

    uses.forEach(
        use ->
            assertDenied(
                world.call(root.delegate("a", use).orElseThrow(), "search"), CHECK_ERROR, "rule"));
    assertThat(world.ran).isEmpty();
  }

  @Test
  void checksRunInTheOrderOfTheManual() {
    World world = new World();
    Grant grant =
        world.darc.grant(
            "a",
            Contract.named("a")
                .budget("usd", 5)
                .allow("verify")
                .allow("wiki")
                .forbid("forbidden", call -> call.args().has("bad"))
                .allow(
                    "pay",
                    askWhen("ask", call -> true),
                    after("verify"),
                    require("needed", call -> call.args().has("ok")),
                    arg("amount").atMost(9))
                .build());

    assertDenied(world.call(grant, "pay", "{'amount':10,'bad':1}"), PROHIBITED);
    assertDenied(world.call(grant, "pay", "{'amount':10}"), ARGUMENT_REJECTED);
    assertDenied(world.call(grant, "pay", "{'amount':9}"), CONDITION_FAILED);
    assertDenied(world.call(grant, "pay", "{'amount':9,'ok':1}"), PREREQUISITE_MISSING, "verify");
    assertAllowed(world.call(grant, "verify"));
    assertDenied(world.call(grant, "pay", "{'amount':9,'ok':1}"), BUDGET_EXCEEDED);
    assertDenied(world.call(grant, "pay", "{'amount':5,'ok':1}"), APPROVAL_REQUIRED);
    assertAllowed(world.call(grant, "wiki"));
    assertDenied(world.call(grant, "pay", "{'amount':9,'ok':1}"), WRITE_DOWN);
  }

  @Test
  void aFactIsFetchedOnlyWhenNeededAndOnceEvenIfTheDecisionIsRepeated() {
    AtomicInteger fetches = new AtomicInteger();
    World world =
        new World(
            builder ->
                builder.fact(
                    "customer",
                    call -> Map.of("account", call.principal() + "-" + fetches.incrementAndGet())));
    Grant grant =
        world
            .darc
            .principal("kim")
            .grant(
                "a",
                Contract.named("a")
                    .allow("verify")
                    .allow("search", require("first", OWN_ACCOUNT), require("second", OWN_ACCOUNT))
                    .build());
    World other = world.otherNode();

    assertAllowed(other.call(other.resume(grant), "verify"));
    assertAllowed(world.call(grant, "search", "{'account':'kim-1'}"));
    grant.revoke("done");
    assertDenied(world.call(grant, "search", "{'account':'kim-2'}"), REVOKED);
    assertThat(fetches).hasValue(1);
  }

  @Test
  void aCallsOwnFactsComeFirstAndAMissingOneDenies() {
    World world = new World();
    Grant grant = world.darc.grant("a", SUPPORT);
    GuardedTool<JsonObject, String> search = world.tools.get("search");

    assertAllowed(
        search.callJson(grant, "{\"account\":7}", Facts.of("customer", Map.of("account", 7.0))));
    assertDenied(
        search.callJson(grant, "{\"account\":7}", Facts.of("customer", Map.of("account", 8))),
        CONDITION_FAILED,
        "own-account");
    assertThat(assertDenied(search.callJson(grant, "{\"account\":7}"), CHECK_ERROR).explanation())
        .contains("no fact \"customer\"");
  }

  @Test
  void aSlowConditionChangesNoVerdictButARevocationDuringItStopsTheCall() {
    World world = new World();
    Grant grant = world.darc.grant("a", SUPPORT);
    GuardedTool<JsonObject, String> search = world.tools.get("search");

    assertAllowed(
        search.callJson(
            grant,
            "{\"account\":7}",
            (name, call) -> {
              world.advance(Duration.ofMinutes(59));
              return Map.of("account", 7);
            }));
    assertDenied(
        search.callJson(
            grant,
            "{\"account\":7}",
            (name, call) -> {
              CompletableFuture.runAsync(() -> grant.revoke("meanwhile")).get();
              return Map.of("account", 7);
            }),
        REVOKED);
  }

  @Test
  void afterARestartAJavaConditionDeniesUntilItIsRegistered() {
    World world = new World();
    Grant grant = world.darc.grant("a", SUPPORT);
    Facts facts = Facts.of("customer", Map.of("account", 7));
    World unaware = world.otherNode();
    World aware = new World(world.journal, builder -> builder.condition(OWN_ACCOUNT));

    assertDenied(
        unaware.tools.get("search").callJson(unaware.resume(grant), "{\"account\":7}", facts),
        CHECK_ERROR);
    assertAllowed(
        aware.tools.get("search").callJson(aware.resume(grant), "{\"account\":7}", facts));
  }

  @Test
  void twoPiecesOfCodeCannotShareAName() {
    World world = new World();
    Function<String, Contract> forCustomer =
        id ->
            Contract.named("a")
                .allow("search", require("own", call -> call.arg("id").asString().equals(id)))
                .build();
    assertThat(world.darc.grant("a", forCustomer.apply("kim")).stands()).isTrue();

    assertThatThrownBy(() -> world.darc.grant("a", forCustomer.apply("lee")))
        .hasMessageContaining("pass what varies as a fact");
  }
}
