package dev.darc.identity;

import dev.darc.internal.format.Base64Text;
import dev.darc.internal.format.Field;
import dev.darc.journal.Hash;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/** An Ed25519 public key. One of small order, for which anyone could sign, cannot be made. */
public final class VerifyingKey {
  private static final String TYPE = "PUBLIC KEY";

  private final Ed25519PublicKeyParameters key;
  private final JsonObject jwk;
  private final String id;

  VerifyingKey(Ed25519PublicKeyParameters key) {
    this.key = key;
    jwk =
        JsonObject.builder()
            .put("crv", "Ed25519")
            .put("kty", "OKP")
            .put("x", Base64Text.URL.encode(key.getEncoded()))
            .build();
    id = Base64Text.URL.encode(Hash.sha256(jwk.toBytes()).toBytes());
  }

  /** Reads a key as {@code openssl pkey -pubout} writes it. */
  public static VerifyingKey fromPem(String pem) {
    return new VerifyingKey(
        Pem.read(pem, TYPE, PublicKeyFactory::createKey, Ed25519PublicKeyParameters.class));
  }

  /** Reads a JSON Web Key (RFC 8037). */
  public static VerifyingKey fromJwk(Json json) {
    Field jwk = Field.root(json);
    if (!jwk.get("kty").string().equals("OKP") || !jwk.get("crv").string().equals("Ed25519")) {
      throw jwk.error("this is not an Ed25519 key");
    }
    return jwk.get("x")
        .string(x -> new VerifyingKey(new Ed25519PublicKeyParameters(Base64Text.URL.decode(x))));
  }

  public String toPem() {
    return Pem.write(TYPE, new SubjectPublicKeyInfo(Pem.ED25519, key.getEncoded()));
  }

  public JsonObject toJwk() {
    return jwk;
  }

  /** The key's thumbprint (RFC 7638). */
  public String id() {
    return id;
  }

  /** Whether this key made the signature. A second encoding of a valid one does not verify. */
  public boolean verifies(byte[] message, byte[] signature) {
    return signature.length == Ed25519.SIGNATURE_SIZE
        && key.verify(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VerifyingKey that && id.equals(that.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return "key " + id;
  }
}
