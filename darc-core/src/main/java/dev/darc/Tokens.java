package dev.darc;

import dev.darc.decision.Hop;
import dev.darc.decision.Outcome;
import dev.darc.identity.VerifyingKey;
import dev.darc.internal.ledger.Denials;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.text.Durations;
import dev.darc.internal.text.Names;
import dev.darc.internal.token.Exporter;
import dev.darc.internal.token.Importer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries grants between processes. A token is signed and not encrypted: whoever sees it can read
 * its terms, but only the holder of its key can use it, through a {@link TokenHolder}.
 */
public final class Tokens {
  private static final Duration DETACHED_LIFETIME = Duration.ofMinutes(5);

  private final Parts parts;

  Tokens(Parts parts) {
    this.parts = parts;
  }

  /**
   * A token for receivers on this same journal, where budgets, labels and revocation stay exact.
   */
  public Outcome<String> export(Grant grant, VerifyingKey holder) {
    return export(grant, holder, null);
  }

  /** As {@link #exportDetached(Grant, VerifyingKey, String, Duration)}, for five minutes. */
  public Outcome<String> exportDetached(Grant grant, VerifyingKey holder, String audience) {
    return exportDetached(grant, holder, audience, DETACHED_LIFETIME);
  }

  /**
   * A token for one receiver that has a journal of its own. A grant with a budget, a counted limit
   * or a duty is refused. The grant and its ancestors at once take on its ceiling and become
   * untrusted.
   *
   * @param lifetime also how long the token can still work after the grant is revoked here
   */
  public Outcome<String> exportDetached(
      Grant grant, VerifyingKey holder, String audience, Duration lifetime) {
    return export(
        grant,
        holder,
        new Exporter.Detached(
            Names.check("an audience", audience), Durations.check("a token's lifetime", lifetime)));
  }

  /**
   * The grant that a holder {@linkplain TokenHolder#present presents}. Each presentation works
   * once. Any other text is a denial, and never an exception.
   */
  public Outcome<Grant> accept(@Nullable String presentation) {
    return importer()
        .accept(Objects.requireNonNullElse(presentation, ""))
        .map(handle -> new Grant(parts, handle));
  }

  /**
   * The hops of a token whose signatures, terms and times are in order. That grants nothing, and
   * says neither who holds it nor whether its grant has since ended.
   */
  public Outcome<List<Hop>> inspect(String token) {
    return importer().inspect(token);
  }

  private Outcome<String> export(
      Grant grant, VerifyingKey holder, Exporter.@Nullable Detached detached) {
    Exporter exporter = parts.exporter();
    if (exporter == null) {
      throw new IllegalStateException(
          "this runtime has no key to sign tokens with. Give it one with DarcBuilder.issueTokens");
    }
    Handle handle = Grant.handleOf(grant);
    return handle == null || handle.ledger() != parts.ledger()
        ? new Outcome.Denied<>(Denials.NO_GRANT)
        : exporter.export(handle, Objects.requireNonNull(holder), detached);
  }

  private Importer importer() {
    Importer importer = parts.importer();
    if (importer == null) {
      throw new IllegalStateException(
          "this runtime trusts no issuer of tokens. Name one with DarcBuilder.acceptTokens");
    }
    return importer;
  }
}
