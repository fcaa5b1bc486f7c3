package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.World.race;
import static dev.darc.decision.Reason.BUDGET_EXCEEDED;
import static dev.darc.decision.Reason.CEILING_EXCEEDED;
import static dev.darc.decision.Reason.ENDED;
import static dev.darc.decision.Reason.REVOKED;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static dev.darc.decision.Reason.WRITE_DOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.contract.Contract;
import dev.darc.decision.Outcome;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.tool.Effect;
import dev.darc.tool.Tool;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ConversationTest {
  private static final Contract ALL = Contract.named("all").allow("*").budget("usd", 100).build();

  private final World world = new World();
  private final Conversation chat = world.darc.conversation("kim", "chat-1");

  @Test
  void aNewRequestGetsTheRunningGrantAndItsSpentBudget() {
    assertAllowed(world.pay(chat.grant("bot", ALL), 100));
    World other = world.otherNode();
    Grant again =
        other
            .darc
            .conversation("kim", "chat-1")
            .grant("bot", Contract.named("all").allow("*").budget("usd", 100).build());

    assertThat(again).isEqualTo(chat.grant("bot", ALL));
    assertDenied(other.pay(again, 1), BUDGET_EXCEEDED);
    assertThat(chat.grant("another-bot", ALL)).isNotEqualTo(again);
    assertThat(world.darc.conversation("lee", "chat-1").grant("bot", ALL)).isNotEqualTo(again);
  }

  @Test
  void racingRequestsShareOneGrant() throws Exception {
    World other = world.otherNode();

    assertThat(
            Set.copyOf(
                race(
                    16,
                    i ->
                        (i % 2 == 0 ? world : other)
                            .darc
                            .conversation("kim", "chat-1")
                            .grant("bot", ALL))))
        .hasSize(1);
  }

  @Test
  void theLabelOutlivesTasksAndReachesEveryRootOfTheConversationAlone() {
    Grant running = chat.grant("other", ALL);
    Grant first = chat.grant("bot", ALL);
    assertAllowed(world.call(first.delegate("helper", ALL).orElseThrow(), "crm"));
    assertDenied(world.call(running, "post"), WRITE_DOWN);
    world.advance(Duration.ofDays(400));

    Grant second = chat.grant("bot", ALL);
    assertThat(second).isNotEqualTo(first);
    assertThat(assertDenied(world.call(second, "post"), WRITE_DOWN).explanation())
        .contains("the call of crm by helper");
    assertDenied(
        chat.tryGrant("intern", Contract.named("intern").allow("wiki").build()), CEILING_EXCEEDED);
    assertAllowed(world.call(world.darc.conversation("kim", "chat-2").grant("bot", ALL), "post"));
    assertAllowed(world.call(world.darc.conversation("lee", "chat-1").grant("bot", ALL), "post"));
  }

  @Test
  void anAgentRevokedByItsDenialsGetsNoNewRoot() {
    Contract strict = Contract.named("strict").revokeAfterDenials(1).build();
    assertDenied(world.call(chat.grant("bot", strict), "post"), TOOL_NOT_GRANTED);

    assertDenied(chat.tryGrant("bot", ALL), REVOKED);
    assertAllowed(chat.tryGrant("another", strict));
  }

  @Test
  void aResetEndsTheTasksAndClearsTheHistoryBeforeTheLabelFalls() {
    Grant old = chat.grant("bot", ALL);
    assertAllowed(world.call(old, "crm"));
    assertThatThrownBy(
            () ->
                chat.reset(
                    () -> {
                      throw new IllegalStateException("the history is still there");
                    }))
        .isInstanceOf(IllegalStateException.class);
    assertThat(chat.label()).isEqualTo(Label.CONFIDENTIAL);
    assertDenied(world.call(old, "search"), ENDED);

    chat.reset(() -> {});
    assertAllowed(world.call(chat.grant("bot", ALL), "post"));
    assertDenied(world.call(old, "post"), ENDED);
  }

  @Test
  void aResetStartsAgainIfTheConversationIsUsedWhileItsHistoryIsCleared() {
    AtomicInteger clearings = new AtomicInteger();
    chat.reset(
        () -> {
          if (clearings.incrementAndGet() == 1) {
            assertAllowed(world.call(chat.grant("bot", ALL), "crm"));
          }
        });

    assertThat(clearings).hasValue(2);
    assertThat(chat.label()).isEqualTo(Label.PUBLIC);
  }

  @Test
  void aResultInFlightCannotSlipIntoTheResetConversation() {
    CompletableFuture<String> lookup = new CompletableFuture<>();
    AsyncTool<JsonObject, String> slow =
        world.darc.guardAsync(
            Tool.named("slow").effect(Effect.READ).classification(Label.CONFIDENTIAL),
            args -> lookup);
    Grant completed = chat.grant("first", ALL);
    CompletableFuture<Outcome<String>> late = slow.callJson(completed, "");
    assertAllowed(completed.complete());
    CompletableFuture<Outcome<String>> cutOff = slow.callJson(chat.grant("second", ALL), "");

    chat.reset(() -> {});
    lookup.complete("secret");

    assertThat(cutOff.join()).isInstanceOf(Outcome.Withheld.class);
    assertAllowed(late.join());
    assertThat(chat.label()).isEqualTo(Label.CONFIDENTIAL);
  }
}
