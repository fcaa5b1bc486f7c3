package dev.darc.internal.mediator;

import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.identity.Credential;
import dev.darc.identity.TrustStore;
import dev.darc.internal.control.Control;
import dev.darc.internal.format.Times;
import dev.darc.label.Levels;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who agents are.
 *
 * @param trust null where agents are only names
 */
public record Identities(@Nullable TrustStore trust, Levels levels) {
  /**
   * What is known of an agent before its grant is decided: its credential, or why it has none that
   * is needed.
   */
  public record Identity(@Nullable Credential credential, @Nullable Denial objection) {
    static final Identity NAME_ONLY = new Identity(null, null);

    /** The objection, or one that the runtime's revocations or its clock now raise. */
    @Nullable Denial check(Control control, Instant now) {
      if (credential == null) {
        return objection;
      }
      String whose = "the certificate of " + credential.certificate().agent();
      if (control.bars(Control.Subject.key(credential.key()))) {
        return invalid("revoked-key", whose + " is signed by a revoked key");
      }
      return now.isBefore(credential.certificate().expires())
          ? null
          : invalid("expired", whose + " has expired");
    }

    /** A grant lasts no longer than its certificate. */
    Instant cut(Instant expiry) {
      return Times.truncate(
          credential == null ? expiry : Times.earlier(expiry, credential.certificate().expires()));
    }
  }

  /** Checks signatures, so it is called under no lock. */
  public Identity of(String agent, Instant now) {
    if (trust == null) {
      return Identity.NAME_ONLY;
    }
    Outcome<Credential> found = trust.credentialOf(agent, now);
    if (!found.isAllowed()) {
      return new Identity(null, found.denial().orElseThrow());
    }
    try {
      levels.label(found.orElseThrow().certificate().maxClassification());
      return new Identity(found.orElseThrow(), null);
    } catch (IllegalArgumentException e) {
      return new Identity(
          null, invalid("level", "in the certificate of " + agent + ", " + e.getMessage()));
    }
  }

  static Denial invalid(String rule, String explanation) {
    return new Denial(
        Reason.CERTIFICATE_INVALID,
        rule,
        explanation,
        "That agent cannot be given work. Choose another agent.");
  }
}
