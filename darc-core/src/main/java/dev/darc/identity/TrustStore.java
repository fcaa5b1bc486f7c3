package dev.darc.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.internal.text.Words;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The owners' keys that a runtime trusts, and its agents' certificates. A key always comes from
 * here, by owner, and never from a certificate. Thread-safe, and may change while the runtime runs.
 *
 * <p>To rotate, trust the new key and retire the old. A key that may have been stolen must be
 * revoked instead, with {@code Darc.revokeKey}, which also ends the grants that rest on it, on
 * every node.
 */
public final class TrustStore {
  private static final int SIGNATURES_KEPT = 10_000;

  /** For each key, the instant from which what it signs is refused. */
  private final Map<Owner, Map<VerifyingKey, Instant>> keys = new ConcurrentHashMap<>();

  private final Map<String, Certificate> enrolled = new ConcurrentHashMap<>();

  /** Only the arithmetic is remembered. Trust, retirement and expiry are checked each time. */
  private final Cache<Certificate, VerifyingKey> signers =
      Caffeine.newBuilder().maximumSize(SIGNATURES_KEPT).executor(Runnable::run).build();

  /** An empty store, under which no agent can act. */
  public TrustStore() {}

  @CanIgnoreReturnValue
  public TrustStore trust(Owner owner, VerifyingKey key) {
    keys.computeIfAbsent(owner, unused -> new ConcurrentHashMap<>()).putIfAbsent(key, Instant.MAX);
    return this;
  }

  /**
   * Refuses the certificates that a key creates from an instant on. Earlier ones last until they
   * expire.
   */
  @CanIgnoreReturnValue
  public TrustStore retire(Owner owner, VerifyingKey key, Instant from) {
    Map<VerifyingKey, Instant> owned = keys.get(owner);
    if (owned == null
        || owned.computeIfPresent(key, (unused, earlier) -> from.isBefore(earlier) ? from : earlier)
            == null) {
      throw new IllegalArgumentException(key + " is not trusted for " + owner);
    }
    return this;
  }

  /** As {@link #enroll(Certificate)}, for any text. It never throws. */
  @CheckReturnValue
  public Outcome<Credential> enroll(String certificateJson) {
    Certificate certificate;
    try {
      certificate = Certificate.parse(certificateJson);
    } catch (IllegalArgumentException e) {
      return invalid(
          "malformed",
          "this is not a certificate: " + Words.oneLine(String.valueOf(e.getMessage())));
    }
    return enroll(certificate);
  }

  /**
   * Makes a certificate the one under which its agent gets new grants, if its signature verifies.
   * It replaces only an older one of the same owner, so a withdrawn one cannot be replayed.
   */
  @CheckReturnValue
  public Outcome<Credential> enroll(Certificate certificate) {
    Outcome<Credential> signed = checkSignature(certificate);
    if (!signed.isAllowed()) {
      return signed;
    }
    Certificate held =
        enrolled.merge(
            certificate.agent(),
            certificate,
            (old, given) ->
                old.owner().equals(given.owner()) && given.created().isAfter(old.created())
                    ? given
                    : old);
    if (held.equals(certificate)) {
      return signed;
    }
    return held.owner().equals(certificate.owner())
        ? invalid(
            "superseded",
            "a certificate of " + held.agent() + " that is at least as new is already enrolled")
        : invalid("owner", held.agent() + " is already enrolled for " + held.owner());
  }

  /** Whether a certificate is signed by a key of its owner, and valid at an instant. */
  @CheckReturnValue
  public Outcome<Credential> verify(Certificate certificate, Instant now) {
    Outcome<Credential> signed = checkSignature(certificate);
    if (signed.isAllowed() && now.isBefore(certificate.created())) {
      return invalid(
          "not-yet-valid",
          "the certificate of "
              + certificate.agent()
              + " is valid only from "
              + certificate.created());
    }
    if (signed.isAllowed() && !now.isBefore(certificate.expires())) {
      return invalid(
          "expired",
          "the certificate of " + certificate.agent() + " expired at " + certificate.expires());
    }
    return signed;
  }

  /** The enrolled certificate of an agent, if it is valid at an instant. */
  @CheckReturnValue
  public Outcome<Credential> credentialOf(String agent, Instant now) {
    Certificate certificate = enrolled.get(agent);
    return certificate == null
        ? invalid("missing", "no certificate of " + Words.quote(agent) + " is enrolled")
        : verify(certificate, now);
  }

  private Outcome<Credential> checkSignature(Certificate certificate) {
    Map<VerifyingKey, Instant> owned = keys.getOrDefault(certificate.owner(), Map.of());
    String whose = "the certificate of " + certificate.agent();
    if (owned.isEmpty()) {
      return invalid(
          "owner", whose + " names " + certificate.owner() + ", for whom no key is trusted");
    }
    VerifyingKey signer =
        signers.get(
            certificate,
            unused ->
                owned.keySet().stream().filter(certificate::isSignedBy).findFirst().orElse(null));
    Instant retired = signer == null ? null : owned.get(signer);
    if (signer == null || retired == null) {
      return invalid(
          "signature",
          whose + " was changed, or was not signed by a trusted key of " + certificate.owner());
    }
    return certificate.created().isBefore(retired)
        ? new Outcome.Allowed<>(new Credential(certificate, signer.id()))
        : invalid("retired-key", whose + " was created after its key was retired");
  }

  private static Outcome<Credential> invalid(String rule, String explanation) {
    return new Outcome.Denied<>(
        new Denial(
            Reason.CERTIFICATE_INVALID,
            rule,
            explanation,
            "That agent's identity cannot be verified. Choose another agent."));
  }
}
