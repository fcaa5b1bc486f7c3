package dev.darc.decision;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of a request. After {@link Denied} and {@link AwaitingApproval} nothing ran, and
 * nothing was charged. After {@link Withheld} and {@link Unknown} the tool did run, so do not
 * retry.
 *
 * @param <T> the result of an allowed request
 */
public sealed interface Outcome<T extends @Nullable Object> {
  /** The request was carried out. */
  record Allowed<T extends @Nullable Object>(T value) implements Outcome<T> {
    @Override
    public String toString() {
      return "allowed: " + value;
    }
  }

  /** The request was refused. */
  record Denied<T extends @Nullable Object>(Denial why) implements Outcome<T> {
    @Override
    public String toString() {
      return "denied, " + why;
    }
  }

  /** The same call can run once the ticket is approved. */
  record AwaitingApproval<T extends @Nullable Object>(Ticket ticket, Denial why)
      implements Outcome<T> {
    @Override
    public String toString() {
      return "awaiting approval: " + why.explanation();
    }
  }

  /** The tool ran, but its grant was revoked meanwhile or its result is above the ceiling. */
  record Withheld<T extends @Nullable Object>(Denial why) implements Outcome<T> {
    @Override
    public String toString() {
      return "ran, but withheld, " + why;
    }
  }

  /**
   * The tool ran, but how it ended could not be recorded. It stays charged until the app resolves
   * it.
   *
   * @param call the id under which it is listed as unsettled
   */
  record Unknown<T extends @Nullable Object>(String call, Denial why) implements Outcome<T> {
    @Override
    public String toString() {
      return "outcome unknown, " + why;
    }
  }

  default boolean isAllowed() {
    return this instanceof Allowed<T>;
  }

  /** The refusal, if nothing ran. */
  default Optional<Denial> denial() {
    if (this instanceof Denied<T> denied) {
      return Optional.of(denied.why());
    }
    return this instanceof AwaitingApproval<T> waiting
        ? Optional.of(waiting.why())
        : Optional.empty();
  }

  /**
   * The result.
   *
   * @throws DeniedException if nothing ran
   * @throws NoResultException if the tool ran, and there is no result to give
   */
  @CanIgnoreReturnValue
  default T orElseThrow() {
    if (this instanceof Allowed<T> allowed) {
      return allowed.value();
    }
    String text = forModel(String::valueOf);
    throw denial().isPresent()
        ? new DeniedException(text, this)
        : new NoResultException(text, this);
  }

  /** The same outcome, with the result of an allowed request converted. */
  default <U extends @Nullable Object> Outcome<U> map(Function<? super T, ? extends U> convert) {
    return then(value -> new Allowed<U>(convert.apply(value)));
  }

  /** Goes on to another request if this one was allowed, and is this outcome otherwise. */
  @SuppressWarnings("unchecked") // Only Allowed holds a T.
  default <U extends @Nullable Object> Outcome<U> then(Function<? super T, Outcome<U>> next) {
    return this instanceof Allowed<T> allowed ? next.apply(allowed.value()) : (Outcome<U>) this;
  }

  /** What to hand back to the model as the tool's result, whatever happened. */
  default String forModel(Function<? super T, String> render) {
    if (this instanceof Allowed<T> allowed) {
      return render.apply(allowed.value());
    }
    if (this instanceof Withheld<T>) {
      return "The call ran, but its result is withheld. Do not repeat it.";
    }
    return denial()
        .map(why -> "Not run (" + why.reason() + "). " + why.forModel())
        .orElse("The call ran, but its outcome is unknown. Do not repeat it; a person must check.");
  }
}
