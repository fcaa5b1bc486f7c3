package dev.darc.identity;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Keys as openssl reads and writes them. */
final class Pem {
  static final AlgorithmIdentifier ED25519 =
      new AlgorithmIdentifier(new ASN1ObjectIdentifier("1.3.101.112"));

  interface Decoder {
    AsymmetricKeyParameter decode(byte[] der) throws IOException;
  }

  private Pem() {}

  static String write(String type, ASN1Encodable key) {
    try {
      String body =
          Base64.getMimeEncoder(64, new byte[] {'\n'})
              .encodeToString(key.toASN1Primitive().getEncoded(ASN1Encoding.DER));
      return "-----BEGIN " + type + "-----\n" + body + "\n-----END " + type + "-----\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The cause of a failure is left out, since it may quote a private key. */
  static <K> K read(String text, String type, Decoder decoder, Class<K> kind) {
    String found;
    AsymmetricKeyParameter key = null;
    int begin = Math.max(0, text.indexOf("-----BEGIN "));
    try (PemReader reader =
        new PemReader(new StringReader(text.substring(begin).replaceAll("(?m)^\\h+|\\h+$", "")))) {
      PemObject block = reader.readPemObject();
      found = block == null ? "" : block.getType();
      if (block != null && found.equals(type)) {
        key = decoder.decode(block.getContent());
      }
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException("the " + type + " block is damaged");
    }
    if (key == null) {
      throw new IllegalArgumentException(
          "expected a PEM block that begins with -----BEGIN "
              + type
              + "-----, but found "
              + (found.matches("[A-Z0-9 ]{1,40}") ? found : "none"));
    }
    if (!kind.isInstance(key)) {
      throw new IllegalArgumentException(
          "this is not an Ed25519 key. Make one with: openssl genpkey -algorithm ed25519");
    }
    return kind.cast(key);
  }
}
