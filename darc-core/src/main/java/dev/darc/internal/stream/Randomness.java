package dev.darc.internal.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.darc.internal.text.JsonWriter;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Unguessable tokens. Every event needs a salt, and {@link SecureRandom} costs more than the rest
 * of a call and makes threads contend, so each thread draws on an AES keystream that it keys.
 */
public final class Randomness {
  private static final int TOKEN_LENGTH = 20;
  private static final int BUFFER_BYTES = 720;
  private static final int REFILLS_PER_KEY = 4096;
  private static final byte[] ZEROS = new byte[BUFFER_BYTES];
  private static final SecureRandom SEEDS = new SecureRandom();
  private static final ThreadLocal<Randomness> LOCAL = ThreadLocal.withInitial(Randomness::new);

  private Cipher keystream = newKeystream();
  private final byte[] text = new byte[BUFFER_BYTES / 3 * 4];
  private int used = text.length;
  private int refills;

  private Randomness() {}

  /** 120 random bits, as 20 characters of base64url. */
  public static String token() {
    Randomness local = LOCAL.get();
    int from = local.next();
    return new String(local.text, from, TOKEN_LENGTH, ISO_8859_1);
  }

  /** Writes a token as a JSON string. */
  static void writeToken(JsonWriter out) {
    Randomness local = LOCAL.get();
    int from = local.next();
    out.plain(local.text, from, TOKEN_LENGTH);
  }

  /** A token of letters and digits only, which no command line takes for an option. */
  public static String id() {
    return token().replace('-', 'x').replace('_', 'X');
  }

  /** Where in the text the next token starts. */
  private int next() {
    if (used == text.length) {
      // A key that is kept for ever would let a heap dump recover the salts of erased events.
      if (++refills % REFILLS_PER_KEY == 0) {
        keystream = newKeystream();
      }
      Base64.getUrlEncoder().encode(keystream.update(ZEROS), text);
      used = 0;
    }
    used += TOKEN_LENGTH;
    return used - TOKEN_LENGTH;
  }

  private static Cipher newKeystream() {
    byte[] seed = new byte[32];
    SEEDS.nextBytes(seed);
    try {
      Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(seed, 0, 16, "AES"),
          new IvParameterSpec(seed, 16, 16));
      return cipher;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK has no AES in counter mode", e);
    }
  }
}
