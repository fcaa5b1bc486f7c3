package dev.darc.jdbc;

import dev.darc.jdbc.Pending.Fate;
import dev.darc.journal.Append;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs appends in one transaction, with the same result as one after another. */
final class Batch {
  /** How the transaction takes its locks. */
  @FunctionalInterface
  interface Locking {
    Map<String, StreamHead> lock(Transaction tx, Claims claims) throws SQLException;
  }

  private Batch() {}

  /** Sets the fate of each member, and throws no exception. */
  static void run(Database database, List<Pending> members, Locking locking) {
    List<Append> appends = new ArrayList<>(members.size());
    for (Pending member : members) {
      member.fate = Fate.FAILED;
      appends.add(member.append);
    }
    try (Transaction tx = database.begin(members.get(0).deadline)) {
      Map<String, StreamHead> heads = locking.lock(tx, Claims.of(appends));
      Rows rows = new Rows();
      Fate[] fates = new Fate[members.size()];
      for (int i = 0; i < fates.length; i++) {
        fates[i] = admit(appends.get(i), heads, rows);
      }
      if (!rows.events().isEmpty()) {
        for (int i = 0; i < fates.length; i++) {
          members.get(i).fate = fates[i] == Fate.APPENDED ? Fate.IN_DOUBT : Fate.FAILED;
        }
        tx.commit(rows);
      }
      // A conflict may be with another member, so it too is certain only after the commit.
      for (int i = 0; i < fates.length; i++) {
        members.get(i).fate = fates[i];
      }
    } catch (SQLException | RuntimeException e) {
      members.forEach(member -> member.failure = e);
    }
  }

  private static Fate admit(Append append, Map<String, StreamHead> heads, Rows rows) {
    List<StreamHead> expected = new ArrayList<>(append.reads());
    append.writes().forEach(write -> expected.add(write.expected()));
    for (StreamHead head : expected) {
      StreamHead actual = heads.get(head.stream());
      if (!head.equals(actual)) {
        return actual == null ? Fate.DEFERRED : Fate.CONFLICTED;
      }
    }
    rows.add(append);
    append.writes().forEach(write -> heads.put(write.stream(), write.head()));
    return Fate.APPENDED;
  }
}
