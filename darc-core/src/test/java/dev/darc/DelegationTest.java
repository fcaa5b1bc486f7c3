package dev.darc;

import static dev.darc.World.START;
import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.after;
import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.item;
import static dev.darc.contract.Rule.maxCalls;
import static dev.darc.contract.Rule.require;
import static dev.darc.decision.Reason.ARGUMENT_REJECTED;
import static dev.darc.decision.Reason.CONDITION_FAILED;
import static dev.darc.decision.Reason.CYCLE;
import static dev.darc.decision.Reason.DEPTH_EXCEEDED;
import static dev.darc.decision.Reason.EFFECT_NOT_ALLOWED;
import static dev.darc.decision.Reason.ESCALATION;
import static dev.darc.decision.Reason.EXPIRED;
import static dev.darc.decision.Reason.PROHIBITED;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.condition.Condition;
import dev.darc.contract.Contract;
import dev.darc.contract.Limit;
import dev.darc.contract.Obligation;
import dev.darc.decision.Hop;
import dev.darc.footprint.Footprint;
import dev.darc.footprint.Region;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.tool.Effect;
import dev.darc.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DelegationTest {
  private static final Contract BUYER =
      Contract.named("buyer")
          .goal("Buy one laptop")
          .allow("search")
          .allow("post")
          .allow("pay", arg("amount").atLeast(1).atMost(300), maxCalls(5))
          .forbid("no-posts", "post")
          .budget("usd", 500)
          .memory(Region.of("/notes"), Region.of("/notes/buying"))
          .state(
              new Footprint(
                  Region.of("/order"), Region.of("/order/*/qty"), Region.of("/order/items")))
          .build();
  private static final Contract ALL = Contract.named("all").allow("*").inheritBudget().build();

  private final World world = new World();
  private final Grant boss = world.darc.grant("boss", BUYER);

  @Test
  void anOmittedLimitIsTheParentsAndAnOmittedToolIsNotGranted() {
    Grant helper =
        boss.delegate("helper", terms -> terms.allow("pay").inheritBudget()).orElseThrow();

    assertDenied(world.pay(helper, 301), ARGUMENT_REJECTED, "amount");
    assertDenied(world.call(helper, "search"), TOOL_NOT_GRANTED);
    assertAllowed(world.pay(helper, 300));
  }

  @Test
  void aToolThatIsProhibitedToTheParentIsProhibitedToItsChild() {
    Grant helper = boss.delegate("helper", terms -> terms.allow("post")).orElseThrow();

    assertDenied(world.call(helper, "post"), PROHIBITED, "no-posts");
    assertThat(helper.tools()).isEmpty();
  }

  @Test
  void aChildsRuleIsAddedToItsParentsEvenUnderTheSameName() {
    Grant parent =
        world.darc.grant(
            "a",
            Contract.named("a")
                .allow(
                    "search", require("fit", Condition.of("strict", call -> call.args().has("ok"))))
                .build());
    Grant child =
        parent
            .delegate(
                "b",
                terms -> terms.allow("search", require("fit", Condition.of("lax", call -> true))))
            .orElseThrow();

    assertDenied(world.call(child, "search"), CONDITION_FAILED, "fit");
    assertAllowed(world.call(child, "search", "{'ok':1}"));
  }

  static Stream<Arguments> escalations() {
    return Stream.of(
        asks("receipt", terms -> terms.allow("receipt")),
        asks("teleport", terms -> terms.allow("teleport")),
        asks("usd", terms -> terms.budget("usd", 500.01)),
        asks("eur", terms -> terms.budget("eur", 1)),
        asks("ceiling", terms -> terms.ceiling(Label.INTERNAL)),
        asks("ceiling", terms -> terms.ceiling(Label.PUBLIC.in("hr"))),
        asks("max_depth", terms -> terms.maxDepth(4)),
        asks("amount", terms -> terms.allow("pay", arg("amount").atMost(301))),
        asks("amount", terms -> terms.allow("p*", arg("amount").atLeast(0))),
        asks("max_calls", terms -> terms.allow("pay", maxCalls(6))),
        asks("memory", terms -> terms.memory(Region.of("/notes-private"), Region.NONE)),
        asks("memory", terms -> terms.memory(Region.NONE, Region.of("/notes"))),
        asks("state", terms -> terms.state(Footprint.of(Region.of("/*"), Region.NONE))),
        asks(
            "state",
            terms ->
                terms.state(
                    new Footprint(Region.of("/order"), Region.NONE, Region.of("/order/card")))));
  }

  private static Arguments asks(String term, Consumer<Contract.Builder> terms) {
    return Arguments.of(term, terms);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("escalations")
  void askingForMoreInAnyDimensionIsRefusedByName(String term, Consumer<Contract.Builder> terms) {
    assertDenied(boss.delegate("helper", terms), ESCALATION, term);
  }

  @Test
  void looserSetsLengthsAndNestedLimitsAreEscalations() {
    Grant parent =
        world.darc.grant(
            "a",
            Contract.named("a")
                .maxEffect(Effect.READ)
                .allow(
                    "search",
                    arg("in").oneOf("x", "y"),
                    arg("q").maxLength(5),
                    arg("mode").equalTo("safe"),
                    arg("ids").each(item().atMost(9)),
                    arg("page").fields(arg("size").atMost(10)))
                .build());

    for (Limit looser :
        List.of(
            arg("in").oneOf("x", "z"),
            arg("q").maxLength(6),
            arg("mode").equalTo("fast"),
            arg("ids").each(item().atMost(10)),
            arg("page").fields(arg("size").atMost(11)))) {
      assertDenied(
          parent.delegate("b", terms -> terms.allow("search", looser)), ESCALATION, looser.name());
    }
    assertDenied(
        parent.delegate("b", terms -> terms.maxEffect(Effect.COMPENSABLE)),
        ESCALATION,
        "max_effect");
    assertAllowed(
        parent.delegate(
            "b",
            terms ->
                terms.allow(
                    "search",
                    arg("in").oneOf("y"),
                    arg("q").matches(".*"),
                    arg("mode").equalTo("safe"))));
  }

  @Test
  void aContractCanBeHandedOnUnchanged() {
    Contract overlapping =
        Contract.named("c")
            .allow("p*", arg("amount").atMost(500), maxCalls(9))
            .allow("pay", arg("amount").atMost(300), maxCalls(2))
            .build();

    assertAllowed(world.darc.grant("a", overlapping).delegate("b", overlapping));
    assertAllowed(boss.delegate("b", BUYER));
  }

  @Test
  void theAncestorsLimitIsBlamedFirst() {
    Grant parent =
        world.darc.grant(
            "a",
            Contract.named("a")
                .allow("search", arg("n").atMost(300), arg("in").oneOf("x"))
                .build());
    Grant child =
        parent.delegate("b", terms -> terms.allow("search", arg("n").atMost(100))).orElseThrow();

    assertDenied(world.call(child, "search", "{'n':200,'in':'y'}"), ARGUMENT_REJECTED, "in");
    assertThat(
            assertDenied(world.call(child, "search", "{'n':200,'in':'x'}"), ARGUMENT_REJECTED, "n")
                .explanation())
        .contains("100", "\"b\"");
  }

  @Test
  void theSmallestDepthOnTheChainAppliesAndNoAgentAppearsTwice() {
    Grant third = boss.delegate("b", ALL).orElseThrow().delegate("c", ALL).orElseThrow();

    assertDenied(third.delegate("boss", ALL), CYCLE);
    assertDenied(third.delegate("c", ALL), CYCLE);
    assertDenied(third.delegate("d", terms -> terms.maxDepth(2)), DEPTH_EXCEEDED);
    assertDenied(third.delegate("d", ALL).orElseThrow().delegate("boss", ALL), DEPTH_EXCEEDED);
  }

  @Test
  void aGrantIsExpiredFromItsExpiryInstantAndAChildNeverOutlivesIt() {
    Grant child =
        boss.delegate("b", terms -> terms.allow("search").expiresIn(Duration.ofDays(9)))
            .orElseThrow();
    assertThat(child.expires()).isEqualTo(START.plusSeconds(3600));

    world.advance(Duration.ofHours(1).minusNanos(1000));
    assertAllowed(world.call(child, "search"));
    world.advance(Duration.ofNanos(1000));
    assertDenied(world.call(child, "search"), EXPIRED);
    assertDenied(boss.delegate("c", ALL), EXPIRED);
  }

  @Test
  void aClockThatRunsBackRevivesNothing() {
    world.advance(Duration.ofHours(1));
    assertDenied(world.call(boss, "search"), EXPIRED);
    world.advance(Duration.ofMinutes(-30));

    assertDenied(world.call(boss, "search"), EXPIRED);
    assertDenied(world.otherNode().darc.principal("default").resume(boss.id()), EXPIRED);
  }

  @Test
  void aToolRegisteredLaterIsNeverGrantedByAnEarlierPattern() {
    Contract everything = Contract.named("everything").allow("*").build();
    Grant early = world.darc.grant("a", everything);
    GuardedTool<JsonObject, String> late = world.darc.guard(Tool.named("late"), args -> "ran");

    assertDenied(late.callJson(early, ""), TOOL_NOT_GRANTED);
    assertDenied(
        late.callJson(early.delegate("b", everything).orElseThrow(), ""), TOOL_NOT_GRANTED);
    assertAllowed(late.callJson(world.darc.grant("a", everything), ""));
  }

  @Test
  void aToolsCostIsPinnedWhenTheRootIsGranted() {
    Darc restarted = Darc.builder().clock(world::now).open(world.journal);
    GuardedTool<JsonObject, String> nowFree = restarted.guard(Tool.named("pay"), args -> "paid");
    Grant resumed = restarted.principal("default").resume(boss.id()).orElseThrow();

    assertAllowed(nowFree.callJson(resumed, "{\"amount\":300}"));
    assertThat(resumed.remaining("usd")).isEqualByComparingTo("200");
  }

  @Test
  void anEffectAboveTheContractsIsRefused() {
    Grant reader =
        boss.delegate("b", terms -> terms.allow("*").inheritBudget().maxEffect(Effect.READ))
            .orElseThrow();

    assertDenied(world.pay(reader, 1), EFFECT_NOT_ALLOWED);
    assertThat(reader.tools()).containsExactly("search");
  }

  @Test
  void aMisspeltNameFailsWhenItIsGrantedAndOffersTheRightOne() {
    assertThatThrownBy(() -> world.darc.grant("a", Contract.named("a").allow("serch").build()))
        .hasMessageContaining("Did you mean \"search\"?");
    assertThatThrownBy(() -> boss.delegate("b", terms -> terms.allow("*").forbid("x", "pai")))
        .hasMessageContaining("Did you mean \"pay\"?");
  }

  @Test
  void theChainRecordsEachHop() {
    world.advance(Duration.ofMinutes(1));
    Grant helper = boss.delegate("helper", ALL).orElseThrow();

    assertThat(helper.chain())
        .containsExactly(
            new Hop(boss.task(), boss.id(), null, "boss", START, Label.PUBLIC, BUYER),
            new Hop(
                boss.task(),
                helper.id(),
                boss.id(),
                "helper",
                START.plusSeconds(60),
                Label.PUBLIC,
                ALL))
        .isEqualTo(world.darc.audit().chain(helper.id()));
  }

  @Test
  void theBriefingHoldsEveryTermInForce() {
    Grant helper =
        boss.delegate(
                "helper",
                terms ->
                    terms
                        .goal("Find the best price")
                        .allow("pay", arg("amount").atMost(50), after("search"))
                        .allow("search")
                        .budget("usd", 80)
                        .duty("look-again", "pay", "search")
                        .oblige(new Obligation.Prose("tone", "Be courteous to vendors"))
                        .revokeAfterDenials(2))
            .orElseThrow();

    assertThat(helper.briefing())
        .isEqualTo(
            """
            You are helper, acting under the contract "helper" until 2027-01-01T01:00:00Z.

            Goals, from the first grant to yours:
            - Buy one laptop
            - Find the best price

            Tools that you may call:
            - pay
              - "amount" must be a number of at least 1, and a number of at most 50
              - only after search has succeeded
              - at most 5 calls
              - costs its /amount in usd
            - search

            Forbidden:
            - no-posts: calling post

            Obligations:
            - look-again: after pay succeeds, search must succeed before you can finish
            - tone: Be courteous to vendors

            Budget left, shared with the rest of the task:
            - 80 usd

            Data:
            - You may see data up to PUBLIC

            Delegation and revocation:
            - You may delegate part of this, 2 more levels deep
            - You are revoked after 2 denied calls
            """);
  }
}
