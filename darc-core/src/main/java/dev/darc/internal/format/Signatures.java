package dev.darc.internal.format;

/** A signature as certificates and manifests write it: {@code ed25519:BASE64}. */
public final class Signatures {
  private static final String PREFIX = "ed25519:";

  private Signatures() {}

  public static String write(byte[] signature) {
    return PREFIX + Base64Text.STANDARD.encode(signature);
  }

  public static byte[] read(String text) {
    if (!text.startsWith(PREFIX)) {
      throw new IllegalArgumentException("a signature starts with " + PREFIX);
    }
    return Base64Text.STANDARD.decode(text.substring(PREFIX.length()));
  }
}
