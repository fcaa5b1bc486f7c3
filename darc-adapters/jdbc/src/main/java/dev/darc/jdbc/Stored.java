package dev.darc.jdbc;

import dev.darc.journal.Entry;
import dev.darc.journal.Hash;
import dev.darc.journal.JournalException;
import dev.darc.journal.StreamHead;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns rows into values, and refuses a row that DARC cannot have written. */
final class Stored {
  private static final int HASH_BYTES = 32;

  private Stored() {}

  /** Reads the columns name, position and hash. */
  static StreamHead head(ResultSet row) throws SQLException {
    return head(row.getString(1), row.getLong(2), row.getBytes(3));
  }

  static StreamHead head(String stream, long position, byte @Nullable [] hash) {
    if (position < 1) {
      throw damaged(stream, position, "its head is before the first position");
    }
    return new StreamHead(stream, position, hash(stream, position, hash));
  }

  /** Reads the columns position, hash, payload and erased. */
  static Entry entry(String stream, ResultSet row) throws SQLException {
    return entry(stream, row, row.getBytes(3));
  }

  static Entry entry(String stream, ResultSet row, byte @Nullable [] payload) throws SQLException {
    long position = row.getLong(1);
    Hash hash = hash(stream, position, row.getBytes(2));
    if (payload == null) {
      throw damaged(stream, position, "it has no payload");
    }
    if (!row.getBoolean(4)) {
      return Entry.of(position, payload, hash);
    }
    byte[] digest = Arrays.copyOf(payload, HASH_BYTES);
    if (!Arrays.equals(payload, padded(digest, payload.length))) {
      throw damaged(
          stream, position, "it is marked as erased, and holds something other than a digest");
    }
    return Entry.ofErased(position, Hash.fromBytes(digest), hash);
  }

  /** An erased payload may be followed by zeros, which keep its row the size that it was. */
  static byte[] padded(byte[] digest, int size) {
    return Arrays.copyOf(digest, Math.max(HASH_BYTES, size));
  }

  static JournalException damaged(String stream, long position, String how) {
    return new JournalException(
        "the stream %s is damaged at position %d: %s. Restore the journal from a backup"
            .formatted(stream, position, how));
  }

  private static Hash hash(String stream, long position, byte @Nullable [] bytes) {
    if (bytes == null || bytes.length != HASH_BYTES) {
      throw damaged(stream, position, "its hash is not 32 bytes long");
    }
    return Hash.fromBytes(bytes);
  }
}
