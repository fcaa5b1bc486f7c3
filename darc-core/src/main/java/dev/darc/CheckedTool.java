package dev.darc;

import dev.darc.condition.Facts;
import dev.darc.decision.Outcome;
import dev.darc.internal.gateway.Binder;
import dev.darc.internal.gateway.Guard;
import dev.darc.tool.Tool;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function that runs only when a grant allows the call. A refusal is a value. The function's own
 * exception passes through, and the call then stays charged. Thread-safe.
 *
 * <p>A missing grant is a denial, and so is any text that is not the arguments: neither throws.
 *
 * @param <I> the arguments
 * @param <O> the result
 * @param <X> what the function throws
 */
public sealed class CheckedTool<I, O extends @Nullable Object, X extends Exception>
    permits GuardedTool {
  /** A function that may throw a checked exception. */
  @FunctionalInterface
  public interface Function<I, O extends @Nullable Object, X extends Exception> {
    O apply(I input) throws X;
  }

  private final Guard<I> guard;
  private final Guard.Body<I, O, X> body;

  CheckedTool(Parts parts, Guard<I> guard, Run.Function<? super I, ? extends O, X> function) {
    Objects.requireNonNull(function);
    this.guard = guard;
    body = (input, pass) -> function.apply(input, new Run(parts, pass));
  }

  public final Tool<I> tool() {
    return guard.tool();
  }

  public final Outcome<O> call(@Nullable Grant grant, I input) throws X {
    return call(grant, input, Facts.NONE);
  }

  /** Calls with facts for this call's conditions, which come before the runtime's. */
  public final Outcome<O> call(@Nullable Grant grant, I input, Facts facts) throws X {
    return guard.call(attempt(grant, guard.binder().fromValue(input), facts), body);
  }

  /** Calls with the arguments as the model wrote them. Empty text counts as {@code {}}. */
  public final Outcome<O> callJson(@Nullable Grant grant, @Nullable String json) throws X {
    return callJson(grant, json, Facts.NONE);
  }

  public final Outcome<O> callJson(@Nullable Grant grant, @Nullable String json, Facts facts)
      throws X {
    return guard.call(attempt(grant, guard.binder().fromText(json), facts), body);
  }

  /** Runs the call that an approved ticket holds, once, after checking it afresh. */
  public final Outcome<O> callApproved(String ticketId) throws X {
    return callApproved(ticketId, Facts.NONE);
  }

  public final Outcome<O> callApproved(String ticketId, Facts facts) throws X {
    Outcome<Guard.Attempt<I>> attempt = guard.attemptOf(ticketId, facts);
    return attempt.isAllowed()
        ? guard.call(attempt.orElseThrow(), body)
        : Guard.notAllowed(attempt);
  }

  @Override
  public final String toString() {
    return "guarded " + tool();
  }

  final Guard<I> guard() {
    return guard;
  }

  static <I> Guard.Attempt<I> attempt(@Nullable Grant grant, Binder.Input<I> input, Facts facts) {
    return new Guard.Attempt<>(
        Grant.handleOf(grant), Grant.passOf(grant), input, Objects.requireNonNull(facts), 0);
  }
}
