package dev.darc;

import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.internal.task.Issue;
import dev.darc.journal.JournalException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A delegation that lives for one callback and gives back an answer too small to carry
 * instructions. The child's untrusted flag stays behind; its level and compartments still reach the
 * caller.
 *
 * <p>The content can still choose the answer. And the callback must pass on nothing else: give the
 * child's model a history of its own. Its exception is logged and becomes a {@code CHECK_ERROR},
 * since a message could carry the content.
 */
public final class Isolation {
  private static final Denial NO_ANSWER =
      new Denial(
          Reason.CHECK_ERROR,
          "",
          "the isolated agent failed, or answered out of range",
          "The question got no usable answer.");

  private final Grant caller;
  private final String agent;
  private final Contract terms;

  Isolation(Grant caller, String agent, Contract terms) {
    this.caller = caller;
    this.agent = agent;
    this.terms = terms;
  }

  public Outcome<Boolean> yesOrNo(Predicate<Grant> work) {
    return ask(work::test);
  }

  public <E extends Enum<E>> Outcome<E> choice(Class<E> options, Function<Grant, E> work) {
    return ask(work.andThen(options::cast));
  }

  /** A whole number from {@code min} to {@code max}, inclusive. */
  public Outcome<Long> number(long min, long max, ToLongFunction<Grant> work) {
    if (min > max) {
      throw new IllegalArgumentException("no number is at least " + min + " and at most " + max);
    }
    return this.<Long>ask(
        child -> {
          long answer = work.applyAsLong(child);
          return answer >= min && answer <= max ? answer : null;
        });
  }

  private <T> Outcome<T> ask(Function<Grant, @Nullable T> work) {
    return caller.delegate(agent, terms, Issue.Link.ISOLATED).then(child -> ask(child, work));
  }

  private static <T> Outcome<T> ask(Grant child, Function<Grant, @Nullable T> work) {
    Outcome<T> outcome = new Outcome.Denied<>(NO_ANSWER);
    try {
      T answer = work.apply(child);
      if (answer != null) {
        outcome = child.complete().map(completed -> answer);
      }
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Isolation.class)
          .warn("The isolated agent {} failed", child.agent(), e);
    } finally {
      if (!outcome.isAllowed()) {
        abandon(child);
      }
    }
    return outcome;
  }

  private static void abandon(Grant child) {
    try {
      child.revoke("its isolated work gave no answer");
    } catch (JournalException e) {
      LoggerFactory.getLogger(Isolation.class)
          .warn("The isolated {} could not be revoked", child, e);
    }
  }
}
