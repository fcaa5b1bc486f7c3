package dev.darc.internal.format;

import java.util.Base64;

/** Base64 with one text for each value, so that a signature has no second spelling. */
public final class Base64Text {
  public static final Base64Text STANDARD =
      new Base64Text(Base64.getEncoder(), Base64.getDecoder());
  public static final Base64Text URL =
      new Base64Text(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder());

  private final Base64.Encoder encoder;
  private final Base64.Decoder decoder;

  private Base64Text(Base64.Encoder encoder, Base64.Decoder decoder) {
    this.encoder = encoder;
    this.decoder = decoder;
  }

  public String encode(byte[] bytes) {
    return encoder.encodeToString(bytes);
  }

  /**
   * Decodes text.
   *
   * @throws IllegalArgumentException unless it is exactly what {@link #encode} writes
   */
  public byte[] decode(String text) {
    byte[] bytes = decoder.decode(text);
    if (!encode(bytes).equals(text)) {
      throw new IllegalArgumentException("the base64 is not in its canonical form");
    }
    return bytes;
  }
}
