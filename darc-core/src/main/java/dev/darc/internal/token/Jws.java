package dev.darc.internal.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.darc.identity.Signer;
import dev.darc.identity.VerifyingKey;
import dev.darc.internal.format.Base64Text;
import dev.darc.internal.format.Field;
import dev.darc.journal.Hash;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;

/** A compact JWS (RFC 7515) signed with EdDSA. No other algorithm or header is accepted. */
record Jws(String text, String keyId) {
  private static final int FORMAT = 1;

  static Jws sign(String type, JsonObject.Builder claims, Signer signer) {
    String keyId = signer.publicKey().id();
    Json header =
        JsonObject.builder().put("alg", "EdDSA").put("typ", type).put("kid", keyId).build();
    String signed =
        Base64Text.URL.encode(header.toBytes())
            + "."
            + Base64Text.URL.encode(claims.put("v", FORMAT).build().toBytes());
    return new Jws(
        signed + "." + Base64Text.URL.encode(signer.signChecked(signed.getBytes(ISO_8859_1))),
        keyId);
  }

  /** Reads the header alone. Nothing in the payload is parsed until the signature has verified. */
  static Jws parse(String type, String text) {
    int first = text.indexOf('.');
    if (first < 0
        || text.indexOf('.', first + 1) != text.lastIndexOf('.')
        || first == text.lastIndexOf('.')) {
      throw new IllegalArgumentException("a part of it is not a compact JWS");
    }
    Field header = decode(text.substring(0, first)).only("alg", "typ", "kid");
    if (!header.get("alg").string().equals("EdDSA") || !header.get("typ").string().equals(type)) {
      throw new IllegalArgumentException("expected an EdDSA JWS of type " + type);
    }
    return new Jws(text, header.get("kid").string());
  }

  Field claimsIfSignedBy(VerifyingKey key) {
    int last = text.lastIndexOf('.');
    if (!key.id().equals(keyId)
        || !key.verifies(
            text.substring(0, last).getBytes(ISO_8859_1),
            Base64Text.URL.decode(text.substring(last + 1)))) {
      throw new InvalidToken(
          "signature", "the token was changed, or was not signed by the key that had to sign it");
    }
    return unverifiedClaims();
  }

  Field unverifiedClaims() {
    Field claims = decode(text.substring(text.indexOf('.') + 1, text.lastIndexOf('.')));
    if (claims.get("v").count() != FORMAT) {
      throw new InvalidToken("format", "the token is in a newer format. Upgrade DARC");
    }
    return claims;
  }

  Hash hash() {
    return Hash.sha256(text.getBytes(ISO_8859_1));
  }

  private static Field decode(String part) {
    return Field.root(Json.parse(new String(Base64Text.URL.decode(part), UTF_8)));
  }
}
