package dev.darc.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.darc.Darc;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.journal.JournalKey;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * Allowed calls a second on one PostgreSQL, from 1 JVM and from 3, each with 16 threads in separate
 * tasks.
 */
public final class Cluster {
  private static final String URL = "DARC_TEST_POSTGRES_URL";
  private static final int THREADS = 16;
  private static final long WARM_UP_MILLIS = 25_000;
  private static final long MEASURED_MILLIS = 10_000;

  private Cluster() {}

  static void callsASecond() throws Exception {
    String url =
        Objects.requireNonNull(System.getenv(URL), "set " + URL + ", as .ci/postgres start does");
    for (int jvms : new int[] {1, 3}) {
      String schema = "darc_benchmark_" + Long.toHexString(System.nanoTime());
      try (Connection connection = DriverManager.getConnection(url);
          Statement sql = connection.createStatement()) {
        sql.execute("CREATE SCHEMA " + schema);
        try {
          System.out.printf(
              Locale.ROOT,
              "%d JVM: %,d calls a second%n",
              jvms,
              run(jvms, schema) * 1000 / MEASURED_MILLIS);
        } finally {
          sql.execute("DROP SCHEMA " + schema + " CASCADE");
        }
      }
    }
  }

  private static long run(int jvms, String schema) throws IOException {
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Cluster.class.getName(),
            schema,
            JournalKey.generate().toSecretText(),
            String.valueOf(System.currentTimeMillis() + WARM_UP_MILLIS));
    List<Process> nodes = new ArrayList<>();
    for (int i = 0; i < jvms; i++) {
      nodes.add(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    }
    long calls = 0;
    for (Process node : nodes) {
      calls += Long.parseLong(new String(node.getInputStream().readAllBytes(), UTF_8).strip());
    }
    return calls;
  }

  /** One node: the schema, a throwaway key, and when to start counting. */
  public static void main(String[] args) throws InterruptedException {
    long from = Long.parseLong(args[2]);
    LongAdder counted = new LongAdder();
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(System.getenv(URL));
      pool.setSchema(args[0]);
      Team team = new Team(Darc.on(JdbcJournal.postgres(pool, JournalKey.parse(args[1]))), 20);
      Runnable agent =
          () -> {
            Caller caller = new Caller(team, 20, 3);
            for (long now = 0; now < from + MEASURED_MILLIS; now = System.currentTimeMillis()) {
              caller.callAllowed();
              counted.add(now >= from ? 1 : 0);
            }
          };
      List<Thread> threads = Stream.generate(() -> new Thread(agent)).limit(THREADS).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }
    System.out.println(counted.sum());
  }
}
