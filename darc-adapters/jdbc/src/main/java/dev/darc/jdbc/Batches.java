package dev.darc.jdbc;

import dev.darc.jdbc.Pending.Fate;
import dev.darc.journal.Append;
import dev.darc.journal.StreamHead;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs appends in one transaction, with the same result as one after another. It sets the fate of
 * each, and throws no exception.
 */
record Batches(Database database, Turns turns) {
  @FunctionalInterface
  private interface Locking {
    Map<String, Locked> lock(Transaction tx, Claims claims) throws SQLException;
  }

  /** Waits for no single stream, so that no member holds up another. */
  void runTogether(List<Pending> members) {
    run(members, Transaction::lockThoseFree);
  }

  void runAlone(Pending pending) {
    run(List.of(pending), Transaction::lock);
  }

  private void run(List<Pending> members, Locking locking) {
    List<Append> appends = new ArrayList<>(members.size());
    for (Pending member : members) {
      member.fate = Fate.FAILED;
      appends.add(member.append);
    }
    try (Transaction tx = database.begin(members.get(0).deadline)) {
      Map<String, Locked> streams = locking.lock(tx, Claims.of(appends));
      Rows rows = new Rows();
      Fate[] fates = new Fate[members.size()];
      for (int i = 0; i < fates.length; i++) {
        fates[i] = judge(members.get(i), streams);
        if (fates[i] == Fate.APPENDED) {
          rows.add(appends.get(i));
          appends
              .get(i)
              .writes()
              .forEach(
                  write -> streams.put(write.stream(), new Locked(write.head(), Locked.NOBODY)));
          members.get(i).fate = Fate.IN_DOUBT;
        }
      }
      if (!rows.events().isEmpty()) {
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

  private Fate judge(Pending member, Map<String, Locked> streams) {
    for (StreamHead read : member.append.reads()) {
      Locked actual = streams.get(read.stream());
      if (actual == null || !actual.head().equals(read)) {
        return member.stoppedAt(read.stream(), actual == null ? Fate.DEFERRED : Fate.CONFLICTED);
      }
    }
    for (Append.Write write : member.append.writes()) {
      Locked actual = streams.get(write.stream());
      if (actual == null || !actual.head().equals(write.expected())) {
        return member.stoppedAt(write.stream(), actual == null ? Fate.DEFERRED : Fate.CONFLICTED);
      }
      if (turns.isAnothers(actual) && !member.hasGivenWay) {
        return member.stoppedAt(write.stream(), Fate.GIVING_WAY);
      }
    }
    return Fate.APPENDED;
  }
}
