package dev.darc.identity;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 private key in memory. */
public final class SigningKey implements Signer {
  private static final String TYPE = "PRIVATE KEY";

  private final Ed25519PrivateKeyParameters key;
  private final VerifyingKey publicKey;

  private SigningKey(Ed25519PrivateKeyParameters key) {
    this.key = key;
    publicKey = new VerifyingKey(key.generatePublicKey());
  }

  public static SigningKey generate() {
    return new SigningKey(new Ed25519PrivateKeyParameters(new SecureRandom()));
  }

  /** Reads an unencrypted PKCS #8 key, as {@code openssl genpkey -algorithm ed25519} writes it. */
  public static SigningKey fromPem(String pem) {
    return new SigningKey(
        Pem.read(pem, TYPE, PrivateKeyFactory::createKey, Ed25519PrivateKeyParameters.class));
  }

  /** The key itself, unencrypted. */
  public String toSecretPem() {
    try {
      // Without the public key, since OpenSSL 3.0 cannot read the version that holds one.
      return Pem.write(TYPE, new PrivateKeyInfo(Pem.ED25519, new DEROctetString(key.getEncoded())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public VerifyingKey publicKey() {
    return publicKey;
  }

  @Override
  public byte[] sign(byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    key.sign(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
    return signature;
  }

  /** Both halves are at hand, so they cannot disagree. */
  @Override
  public byte[] signChecked(byte[] message) {
    return sign(message);
  }

  @Override
  public String toString() {
    return "the private half of " + publicKey;
  }
}
