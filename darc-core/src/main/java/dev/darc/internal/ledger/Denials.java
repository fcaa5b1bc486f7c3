package dev.darc.internal.ledger;

import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.task.Ending;
import dev.darc.internal.task.Node;
import dev.darc.internal.text.Words;
import dev.darc.journal.JournalException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The refusals that any request can meet. */
public final class Denials {
  private static final String STOP = " Stop, and report what is done and what is not.";

  public static final Denial NO_GRANT =
      new Denial(
          Reason.NO_GRANT,
          "",
          "the request carries no grant of this runtime",
          "You hold no authority here." + STOP);

  private Denials() {}

  /** Why a grant does not stand, or null if it does. */
  public static @Nullable Denial standing(Node grant, Instant now) {
    if (grant.standsAt(now)) {
      return null;
    }
    String whose = "the grant of " + grant.agent().name();
    if (grant.ending() == Ending.REVOKED) {
      return new Denial(
          Reason.REVOKED,
          "",
          whose + " was revoked: " + Words.quote(grant.endReason()),
          "Your authority was revoked." + STOP);
    }
    return grant.isLive() ? expired(grant) : ended(whose + " has ended: " + grant.endReason());
  }

  public static Denial expired(Node grant) {
    return new Denial(
        Reason.EXPIRED,
        "",
        "the grant of " + grant.agent().name() + " expired at " + grant.issue().expires(),
        "Your authority has expired." + STOP);
  }

  public static Denial ended(String explanation) {
    return new Denial(Reason.ENDED, "", explanation, "This task has ended." + STOP);
  }

  public static Denial unavailable(JournalException cause) {
    return new Denial(
        Reason.JOURNAL_UNAVAILABLE,
        "",
        String.valueOf(cause.getMessage()),
        "The request could not be recorded. Try again later.");
  }
}
