package dev.darc.journal;

/** One event as a store holds it: exact bytes, and the hash that chains them to all before. */
public final class Entry {
  private final long position;
  private final byte[] stored;
  private final Hash hash;
  private final boolean erased;

  private Entry(long position, byte[] stored, Hash hash, boolean erased) {
    this.position = position;
    this.stored = stored;
    this.hash = hash;
    this.erased = erased;
  }

  /** An entry with its payload. The array is not copied, and must not be changed afterwards. */
  public static Entry of(long position, byte[] payload, Hash hash) {
    return new Entry(position, payload, hash, false);
  }

  /** An entry of which only the payload's digest is left. */
  public static Entry ofErased(long position, Hash digest, Hash hash) {
    return new Entry(position, digest.toBytes(), hash, true);
  }

  public long position() {
    return position;
  }

  public Hash hash() {
    return hash;
  }

  /** The number of bytes that a store keeps. */
  public int size() {
    return stored.length;
  }

  public boolean isErased() {
    return erased;
  }

  /** A copy of what a store keeps: the payload or, once that is erased, its digest. */
  public byte[] bytes() {
    return stored.clone();
  }

  /** The SHA-256 of the payload, which holds a random salt. */
  public Hash digest() {
    return erased ? Hash.fromBytes(stored) : Hash.sha256(stored);
  }

  /**
   * This entry without its payload. The chain still verifies, and the payload cannot be guessed.
   */
  public Entry erased() {
    return ofErased(position, digest(), hash);
  }
}
