package dev.darc.internal.token;

import dev.darc.identity.Signer;
import dev.darc.internal.format.Field;
import dev.darc.internal.stream.Randomness;
import dev.darc.internal.text.Names;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.time.Duration;
import java.time.Instant;

/** A holder's signature on one use of one token, for one receiver. */
record Proof(String hash, Instant made) {
  private static final String TYPE = "darc-proof+jwt";

  /**
   * How far the holder's clock and the network together may put a proof from the receiver's time.
   */
  private static final Duration FRESH = Duration.ofMinutes(1);

  static Jws sign(Jws lastLink, String audience, Instant now, Signer holder) {
    return Jws.sign(
        TYPE,
        JsonObject.builder()
            .put("aud", Names.check("an audience", audience))
            .put("iat", Link.seconds(now))
            .put("jti", Randomness.token())
            .put("link", lastLink.hash().toString()),
        holder);
  }

  static Jws parse(String text) {
    return Jws.parse(TYPE, text);
  }

  static Proof verify(Jws jws, Link last, String audience) {
    Field claims = jws.claimsIfSignedBy(last.holder()).only("v", "aud", "iat", "jti", "link");
    if (!claims.get("link").string().equals(last.hash())) {
      throw new InvalidToken("proof", "the proof was made for another token");
    }
    checkAudience(claims.get("aud").string(), audience);
    return new Proof(jws.hash().toString(), Link.time(claims.get("iat")));
  }

  static void checkAudience(String claimed, String audience) {
    if (!claimed.equals(audience)) {
      throw new InvalidToken(
          "audience",
          "the token was meant for "
              + Words.quote(claimed)
              + ", and this is "
              + Words.quote(audience));
    }
  }

  Instant stale() {
    return made.plus(FRESH);
  }

  boolean isFreshAt(Instant now) {
    return now.isBefore(stale()) && now.isAfter(made.minus(FRESH));
  }
}
