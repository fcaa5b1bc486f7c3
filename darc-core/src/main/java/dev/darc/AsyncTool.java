package dev.darc;

import dev.darc.condition.Facts;
import dev.darc.decision.Outcome;
import dev.darc.internal.gateway.Guard;
import dev.darc.tool.Tool;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A guarded function that finishes later; otherwise as {@link CheckedTool}. The call is decided on
 * the caller's thread, and settled on the one that completes it. Cancelling the future stops
 * neither the tool nor its settlement.
 *
 * @param <I> the arguments
 * @param <O> the result
 */
public final class AsyncTool<I, O extends @Nullable Object> {
  private final Guard<I> guard;
  private final Guard.Body<I, CompletionStage<O>, RuntimeException> body;

  AsyncTool(
      Parts parts,
      Guard<I> guard,
      Run.Function<? super I, ? extends CompletionStage<O>, RuntimeException> function) {
    Objects.requireNonNull(function);
    this.guard = guard;
    body = (input, pass) -> function.apply(input, new Run(parts, pass));
  }

  public Tool<I> tool() {
    return guard.tool();
  }

  public CompletableFuture<Outcome<O>> call(@Nullable Grant grant, I input) {
    return call(grant, input, Facts.NONE);
  }

  public CompletableFuture<Outcome<O>> call(@Nullable Grant grant, I input, Facts facts) {
    return guard.callAsync(
        CheckedTool.attempt(grant, guard.binder().fromValue(input), facts), body);
  }

  public CompletableFuture<Outcome<O>> callJson(@Nullable Grant grant, @Nullable String json) {
    return callJson(grant, json, Facts.NONE);
  }

  public CompletableFuture<Outcome<O>> callJson(
      @Nullable Grant grant, @Nullable String json, Facts facts) {
    return guard.callAsync(CheckedTool.attempt(grant, guard.binder().fromText(json), facts), body);
  }

  public CompletableFuture<Outcome<O>> callApproved(String ticketId) {
    return callApproved(ticketId, Facts.NONE);
  }

  public CompletableFuture<Outcome<O>> callApproved(String ticketId, Facts facts) {
    Outcome<Guard.Attempt<I>> attempt = guard.attemptOf(ticketId, facts);
    return attempt.isAllowed()
        ? guard.callAsync(attempt.orElseThrow(), body)
        : CompletableFuture.completedFuture(Guard.notAllowed(attempt));
  }

  @Override
  public String toString() {
    return "guarded " + tool();
  }
}
