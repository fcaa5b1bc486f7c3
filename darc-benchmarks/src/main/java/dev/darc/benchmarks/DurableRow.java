package dev.darc.benchmarks;

import dev.darc.Darc;
import dev.darc.jdbc.JdbcJournal;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/**
 * Allowed calls from 16 threads on SQLite, against plain JDBC with a synced commit before and after
 * each.
 */
@Threads(16)
public class DurableRow {
  /** One runtime on one file. */
  @State(Scope.Benchmark)
  public static class Own {
    private final Scratch scratch = new Scratch();
    private final Team team = new Team(Darc.on(JdbcJournal.sqlite(scratch.file("darc.db"))), 20);

    @TearDown
    public void close() throws IOException {
      team.darc.close();
      scratch.close();
    }
  }

  /** Each thread has a task of its own. */
  @State(Scope.Thread)
  public static class Agent {
    private @Nullable Caller caller;

    @Setup
    public void join(Own own) {
      caller = new Caller(own.team, 20, 3);
    }
  }

  /** One shared connection, which is quicker than 16 that wait for SQLite's write lock. */
  @State(Scope.Benchmark)
  public static class Peer {
    private final Scratch scratch = new Scratch();
    private final Payments payments = new Payments(20);
    private final Connection connection;
    private final PreparedStatement insert;

    public Peer() {
      try {
        connection =
            DriverManager.getConnection(
                "jdbc:sqlite:"
                    + scratch.file("plain.db")
                    + "?journal_mode=WAL&synchronous=FULL&jdbc.get_generated_keys=false");
        try (Statement statement = connection.createStatement()) {
          statement.execute("CREATE TABLE log (id INTEGER PRIMARY KEY, event TEXT NOT NULL)");
        }
        insert = connection.prepareStatement("INSERT INTO log (event) VALUES (?)");
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    synchronized void commit() throws SQLException {
      insert.setString(1, payments.next().json());
      insert.executeUpdate();
    }

    @TearDown
    public void close() throws SQLException, IOException {
      connection.close();
      scratch.close();
    }
  }

  @Benchmark
  public void darc(Agent agent) {
    Objects.requireNonNull(agent.caller).callAllowed();
  }

  @Benchmark
  public void baseline(Peer peer) throws SQLException {
    peer.commit();
    peer.commit();
  }
}
