package dev.darc.internal.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
  private byte[] text = new byte[0];
  private int used;
  private int refills;

  private Randomness() {}

  /** 120 random bits, as 20 characters of base64url. */
  public static String token() {
    return LOCAL.get().next();
  }

  /** A token of letters and digits only, which no command line takes for an option. */
  public static String id() {
    return token().replace('-', 'x').replace('_', 'X');
  }

  private String next() {
    if (used == text.length) {
      // A key that is kept for ever would let a heap dump recover the salts of erased events.
      if (++refills % REFILLS_PER_KEY == 0) {
        keystream = newKeystream();
      }
      text = Base64.getUrlEncoder().encode(keystream.update(ZEROS));
      used = 0;
    }
    used += TOKEN_LENGTH;
    return new String(text, used - TOKEN_LENGTH, TOKEN_LENGTH, ISO_8859_1);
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
