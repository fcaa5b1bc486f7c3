package dev.darc.jdbc;

import static dev.darc.jdbc.Shop.buyer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Grant;
import dev.darc.audit.EventQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  private static final int NODES = 3;

  @RegisterExtension final PostgresStore store = new PostgresStore();
  @TempDir Path signals;
  private final List<Process> nodes = new ArrayList<>();
  private final List<Future<?>> listeners = new ArrayList<>();
  private final Queue<String> heard = new ConcurrentLinkedQueue<>();

  @Test
  void threeJvmsStayExactThroughARevocationAndARestartOfTheServer() throws Exception {
    String restart = PostgresStore.variable("DARC_TEST_POSTGRES_RESTART");
    DataSource source = PostgresStore.unpooled(store.schema);
    Shop shop = new Shop(JdbcJournal.postgres(source, store.key));
    Grant spender = shop.grant(buyer(ClusterNode.BUDGET));
    Grant doomed = spender.delegate("helper", terms -> terms.allow("ping")).orElseThrow();
    Grant asker = shop.grant(buyer(1000));
    String ticket = shop.ask(asker, 60);
    for (int i = 0; i < NODES; i++) {
      start(
          store.schema,
          store.key.toSecretText(),
          signals.toString(),
          spender.id(),
          doomed.id(),
          ticket);
    }

    await("ready", NODES);
    Files.createFile(signals.resolve("go"));
    await("paid", 30);
    shop.darc.approvals().approve(ticket, "carol").orElseThrow();
    Instant started = serverStart(source);
    Process restarting =
        new ProcessBuilder("bash", "-c", restart)
            .redirectErrorStream(true)
            .redirectOutput(signals.resolve("restart.log").toFile())
            .start();
    assertThat(restarting.waitFor()).as(Files.readString(signals.resolve("restart.log"))).isZero();
    assertThat(serverStart(source)).isAfter(started);
    Files.createFile(signals.resolve("restarted"));
    await("back", NODES);
    doomed.revoke("enough");
    Files.createFile(signals.resolve("revoked"));
    await("done", NODES);
    for (Future<?> listener : listeners) {
      listener.get();
    }

    assertThat(lines("late")).isEmpty();
    assertThat(lines("paid")).doesNotHaveDuplicates();
    assertThat(lines("paid " + asker.task())).hasSize(1);
    assertThat(asker.spent("usd")).isEqualByComparingTo("60");
    long chargedButNeverRun =
        shop.darc.unsettledCalls(Duration.ZERO).stream()
            .filter(call -> call.tool().equals("pay") && !heard.contains("paid " + call.id()))
            .count();
    assertThat(lines("paid " + spender.task()).size() + chargedButNeverRun)
        .isEqualTo(ClusterNode.BUDGET);
    assertThat(spender.spent("usd").intValue()).isEqualTo(ClusterNode.BUDGET);
    List<String> types = new ArrayList<>();
    shop.darc.audit().forEach(EventQuery.ALL.agent("helper"), event -> types.add(event.type()));
    assertThat(types.lastIndexOf("call-admitted"))
        .isPositive()
        .isLessThan(types.indexOf("grant-revoked"));
    assertThat(shop.darc.audit().verify().faults()).isEmpty();
  }

  private void start(String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ClusterNode.class.getName()));
    command.addAll(List.of(args));
    Process node = new ProcessBuilder(command).redirectErrorStream(true).start();
    store.closeLater(() -> node.destroyForcibly().waitFor());
    nodes.add(node);
    listeners.add(Race.start(() -> listen(node)));
  }

  private boolean listen(Process node) {
    node.inputReader(UTF_8).lines().forEach(heard::add);
    return true;
  }

  private void await(String word, int times) throws InterruptedException {
    Race.until(
        () -> {
          assertThat(nodes)
              .as(() -> heard.stream().distinct().toList().toString())
              .allMatch(node -> node.isAlive() || node.exitValue() == 0);
          return lines(word).size() >= times;
        });
  }

  private List<String> lines(String start) {
    return heard.stream().filter(line -> line.startsWith(start)).toList();
  }

  private static Instant serverStart(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return new Session(connection, "", "")
          .query("SELECT pg_postmaster_start_time()", row -> row.getTimestamp(1).toInstant())
          .get(0);
    }
  }
}
