package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.after;
import static dev.darc.contract.Rule.arg;
import static dev.darc.decision.Reason.BUDGET_EXCEEDED;
import static dev.darc.decision.Reason.NO_GRANT;
import static dev.darc.decision.Reason.PREREQUISITE_MISSING;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static dev.darc.decision.Reason.UNKNOWN_TOOL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.DeniedException;
import dev.darc.decision.NoResultException;
import dev.darc.decision.Outcome;
import dev.darc.json.JsonObject;
import dev.darc.tool.Effect;
import dev.darc.tool.Tool;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

class GuardTest {
  interface Bank {
    String transferMoney(String to, int amount) throws IOException;

    CompletableFuture<Integer> balance();

    default String close() {
      return "closed";
    }
  }

  private static final class RealBank implements Bank {
    int transfers;

    @Override
    public String transferMoney(String to, int amount) throws IOException {
      if (to.equals("offline")) {
        throw new IOException("the bank is down");
      }
      return "transfer " + ++transfers;
    }

    @Override
    public CompletableFuture<Integer> balance() {
      return CompletableFuture.completedFuture(7);
    }
  }

  private static final Tool<JsonObject> PAY = Tool.named("pay").costs("usd", "/amount");
  private static final Tool<JsonObject> TRANSFER =
      Tool.named("transfer_money").costs("usd", "/amount");

  private final World world = new World();

  private Grant all() {
    return world.darc.grant("a", Contract.named("all").allow("*").budget("usd", 100).build());
  }

  @Test
  void aCheckedExceptionPassesThroughUnchanged() {
    IOException failure = new IOException("disk");
    CheckedTool<JsonObject, String, IOException> read =
        world.darc.guardChecked(
            Tool.named("read"),
            args -> {
              throw failure;
            });

    assertThatThrownBy(() -> read.callJson(all(), "")).isSameAs(failure);
    assertThat(world.events("call-settled").get(0).get("result").asString()).isEqualTo("FAILED");
  }

  @Test
  void anAsynchronousCallIsSettledWhenItCompletesEvenIfItsFutureWasCancelled() {
    CompletableFuture<String> work = new CompletableFuture<>();
    AsyncTool<JsonObject, String> verify =
        world.darc.guardAsync(Tool.named("verify").effect(Effect.READ), args -> work);
    Grant grant =
        world.darc.grant(
            "a", Contract.named("a").allow("verify").allow("post", after("verify")).build());

    assertThat(verify.callJson(grant, "").cancel(true)).isTrue();
    assertDenied(world.call(grant, "post"), PREREQUISITE_MISSING);
    work.complete("verified");
    assertAllowed(world.call(grant, "post"));
    assertDenied(verify.callJson(null, "").join(), NO_GRANT);
  }

  @Test
  void anAsynchronousFailureFailsTheFutureHoweverItIsThrown() {
    IllegalStateException failure = new IllegalStateException();
    AsyncTool<JsonObject, String> later =
        world.darc.guardAsync(Tool.named("later"), args -> CompletableFuture.failedFuture(failure));
    AsyncTool<JsonObject, String> atOnce =
        world.darc.guardAsync(
            Tool.named("at_once"),
            args -> {
              throw failure;
            });

    assertThatThrownBy(later.callJson(all(), "")::join).cause().isSameAs(failure);
    assertThatThrownBy(atOnce.callJson(all(), "")::join).cause().isSameAs(failure);
    assertThat(world.darc.unsettledCalls(Duration.ZERO)).isEmpty();
  }

  @Test
  void aStageReturnedThroughAPlainGuardIsNotTakenForSuccess() {
    CompletableFuture<String> work = new CompletableFuture<>();
    GuardedTool<JsonObject, CompletableFuture<String>> slow =
        world.darc.guard(Tool.named("slow"), args -> work);
    Grant grant = all();
    CompletableFuture<String> result = slow.callJson(grant, "").orElseThrow();

    grant.revoke("meanwhile");
    work.complete("secret");
    assertThatThrownBy(result::join).hasCauseInstanceOf(NoResultException.class);
  }

  @Test
  void wrappingTwiceChargesOnceButASecondRealCallIsCharged() {
    GuardedTool<JsonObject, String> inner = world.tools.get("pay");
    GuardedTool<JsonObject, String> outer =
        world.darc.guard(
            PAY, (JsonObject args, Run run) -> inner.call(run.grant(), args).orElseThrow());
    GuardedTool<JsonObject, String> outermost =
        world.darc.guard(
            PAY, (JsonObject args, Run run) -> outer.call(run.grant(), args).orElseThrow());
    GuardedTool<JsonObject, String> twice =
        world.darc.guard(
            PAY,
            (JsonObject args, Run run) ->
                inner.call(run.grant(), args).orElseThrow()
                    + inner.call(run.grant(), args).orElseThrow());
    GuardedTool<JsonObject, Outcome<String>> raises =
        world.darc.guard(
            PAY, (JsonObject args, Run run) -> inner.callJson(run.grant(), "{\"amount\":900}"));
    Grant grant = all();

    assertAllowed(outermost.callJson(grant, "{\"amount\":10}"));
    assertThat(grant.spent("usd")).isEqualByComparingTo("10");
    assertAllowed(twice.callJson(grant, "{\"amount\":10}"));
    assertThat(grant.spent("usd")).isEqualByComparingTo("30");
    assertDenied(raises.callJson(grant, "{\"amount\":1}").orElseThrow(), BUDGET_EXCEEDED);
  }

  @Test
  void aRunsGrantIsNoFreePassOnceTheCallIsOver() {
    GuardedTool<JsonObject, Grant> leaks =
        world.darc.guard(PAY, (JsonObject args, Run run) -> run.grant());
    Grant kept = leaks.callJson(all(), "{\"amount\":100}").orElseThrow();

    assertDenied(world.pay(kept, 100), BUDGET_EXCEEDED);
  }

  @Test
  void aToolCannotBeGuardedAgainOnOtherTerms() {
    assertThatThrownBy(() -> world.darc.guard(Tool.named("pay"), args -> "free"))
        .hasMessageContaining("already declared");
  }

  @Test
  void aProxyGuardsEveryMethodByItsParametersNames() throws IOException {
    RealBank real = new RealBank();
    GuardedInterface<Bank> guarded = world.darc.guardInterface(Bank.class, real, TRANSFER);
    Bank bank =
        guarded.as(
            world.darc.grant(
                "a",
                Contract.named("a")
                    .allow("transfer_money", arg("amount").atMost(50))
                    .budget("usd", 100)
                    .build()));

    assertThat(bank.transferMoney("acme", 50)).isEqualTo("transfer 1");
    assertThatThrownBy(() -> bank.transferMoney("acme", 51))
        .isInstanceOfSatisfying(
            DeniedException.class, e -> assertThat(e.denial().rule()).isEqualTo("amount"));
    assertThatThrownBy(() -> bank.transferMoney("offline", 1)).isInstanceOf(IOException.class);
    assertThatThrownBy(bank::close).isInstanceOf(DeniedException.class);
    assertThatThrownBy(bank.balance()::join).hasCauseInstanceOf(DeniedException.class);
    assertThat(guarded.as(all()).balance().join()).isEqualTo(7);
    assertThat(bank.toString()).contains("Bank");
    assertThat(real.transfers).isEqualTo(1);
  }

  @Test
  void aProxyAroundAProxyChargesOnceAndSkipsNoOtherGrantsCheck() throws IOException {
    GuardedInterface<Bank> inner = world.darc.guardInterface(Bank.class, new RealBank(), TRANSFER);
    Grant grant = all();
    Grant powerless = grant.delegate("b", terms -> {}).orElseThrow();

    assertThat(
            world
                .darc
                .guardInterface(Bank.class, inner.as(grant))
                .as(grant)
                .transferMoney("acme", 60))
        .isEqualTo("transfer 1");
    assertThat(grant.spent("usd")).isEqualByComparingTo("60");
    assertThatThrownBy(
            () ->
                world
                    .darc
                    .guardInterface(Bank.class, inner.as(powerless))
                    .as(grant)
                    .transferMoney("acme", 1))
        .isInstanceOf(DeniedException.class);
  }

  @Test
  void anInterfaceThatCannotBeGuardedFailsAtOnce() {
    assertThatThrownBy(() -> world.darc.guardInterface(Appendable.class, new StringBuilder()))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(
            () -> world.darc.guardInterface(Bank.class, new RealBank(), Tool.named("ballance")))
        .hasMessageContaining("Did you mean \"balance\"?");
    assertThatThrownBy(
            () ->
                world.darc.guardInterface(
                    IntSupplier.class, () -> 1, Tool.named("getAsInt").parameters("x")))
        .hasMessageContaining("0 parameters");
  }

  @Test
  void aToolboxOffersOnlyGrantedToolsAndChecksWhateverIsCalled() throws Exception {
    Toolbox toolbox = world.darc.toolbox(List.copyOf(world.tools.values()));
    Grant grant = world.darc.grant("a", Contract.named("a").allow("search").build());

    assertThat(toolbox.offeredTo(grant)).extracting(Tool::name).containsExactly("search");
    assertThat(toolbox.call(grant, "search", "").forModel(String::valueOf)).isEqualTo("done");
    assertDenied(toolbox.call(grant, "post", ""), TOOL_NOT_GRANTED);
    Denial unknown =
        assertDenied(toolbox.call(grant, "tele\nport" + "x".repeat(9999), ""), UNKNOWN_TOOL);
    assertThat(unknown.forModel()).contains("You may call: search.");
    assertThat(unknown.explanation()).doesNotContain("\n").hasSizeLessThan(400);
  }
}
