package dev.darc.journal;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A SHA-256 value. Its text is 64 hexadecimal digits. */
public final class Hash {
  private static final int BYTES = 32;
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Hash::newDigest);

  public static final Hash ZERO = new Hash(new byte[BYTES]);

  private final byte[] bytes;

  private Hash(byte[] bytes) {
    if (bytes.length != BYTES) {
      throw new IllegalArgumentException("a hash has 32 bytes, not " + bytes.length);
    }
    this.bytes = bytes;
  }

  public static Hash fromBytes(byte[] bytes) {
    return new Hash(bytes.clone());
  }

  public static Hash parse(String hex) {
    return new Hash(HexFormat.of().parseHex(hex));
  }

  public static Hash sha256(byte[] data) {
    return new Hash(SHA_256.get().digest(data));
  }

  static Hash sha256(byte[] first, byte[] second) {
    MessageDigest digest = SHA_256.get();
    digest.update(first);
    return new Hash(digest.digest(second));
  }

  static Hash sha256(byte[] first, Hash second, Hash third) {
    MessageDigest digest = SHA_256.get();
    digest.update(first);
    digest.update(second.bytes);
    return new Hash(digest.digest(third.bytes));
  }

  byte[] prefix(int length) {
    return Arrays.copyOf(bytes, length);
  }

  public byte[] toBytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hash that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(bytes).getInt();
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(bytes);
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
