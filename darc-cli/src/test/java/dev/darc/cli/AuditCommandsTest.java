package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Grant;
import dev.darc.json.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditCommandsTest extends ShopTest {
  private void sql(String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.executeUpdate(sql);
      }
    }
  }

  private List<String> exportedTypes(Object... filters) {
    return shop.operator(Stream.concat(Stream.of("audit", "export"), Stream.of(filters)).toArray())
        .succeeded()
        .out()
        .lines()
        .map(line -> Json.parse(line).get("event").get("type").asString())
        .toList();
  }

  @Test
  void anEditedEventIsNamedAndIsNotExported() throws SQLException {
    Grant grant = shop.grant("kim", "buyer");
    shop.pay(grant, 5).orElseThrow();
    assertThat(shop.operator("audit", "verify").succeeded().out())
        .contains("Not checked", "0 faults");

    sql(
        "UPDATE darc_events SET payload = CAST('{}' AS BLOB) WHERE stream LIKE 'task/%' AND position = 2");

    shop.operator("audit", "verify").assertRefused("BROKEN task/" + grant.task() + " at 2");
    Path export = folder.resolve("events.jsonl");
    shop.operator("audit", "export", "-o", export).assertUnusable("does not verify");
    assertThat(export).doesNotExist();
  }

  @Test
  void onlyAManifestExposesADeletedStream() throws SQLException {
    shop.grant("kim", "buyer");
    Path key = folder.resolve("auditor");
    Path manifest = folder.resolve("heads.jsonl");
    Session.of("key", "generate", key).succeeded();
    shop.operator("audit", "manifest", "--signing-key", key, "-o", manifest).succeeded();
    Object[] verify = {"audit", "verify", "--manifest", manifest, "--public-key", key + ".pub"};
    assertThat(shop.operator(verify).succeeded().out()).doesNotContain("Not checked");

    sql(
        "DELETE FROM darc_events WHERE stream LIKE 'task/%'",
        "DELETE FROM darc_streams WHERE name LIKE 'task/%'");

    assertThat(shop.operator("audit", "verify", "--json").succeeded().at("/not_checked").asString())
        .contains("deleted whole");
    shop.operator(verify).assertRefused("the stream was deleted");
    shop.operator("audit", "verify", "--manifest", manifest).assertUnusable("--public-key");
  }

  @Test
  void anExportHoldsOnlyWhatEveryFilterMatches() {
    Grant boss = shop.grant("kim", "boss");
    shop.pay(shop.delegate(boss, "aide"), 5).orElseThrow();
    shop.grant("lee", "aide");

    assertThat(exportedTypes("--principal", "lee")).containsExactly("grant-issued");
    assertThat(exportedTypes("--task", boss.task(), "--agent", "aide", "--since", "1d"))
        .containsExactly("grant-issued", "call-admitted", "call-settled");
    assertThat(exportedTypes("--before", "2020-01-01T00:00:00+01:00")).isEmpty();
    shop.operator("audit", "export", "--since", "2020-01-01T00:00:00")
        .assertUnusable("with its zone");
    shop.operator("audit", "export", "--task", boss.id()).assertUnusable("a task's id");
  }

  @Test
  void anExportThatCannotBeWrittenIsNoSuccess() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    Terminal terminal = new Terminal(closed, new PrintWriter(err), Terminal.Audience.PROGRAM);

    assertThat(
            Main.run(terminal, new Environment(Map.of()), "audit", "export", "-j", file.toString()))
        .isEqualTo(2);
    assertThat(err.toString()).hasLineCount(1).contains("incomplete");
  }

  @Test
  void aTaskIsDrawnAsATreeAndAGrantAsItsOwnHops() {
    Grant boss = shop.grant("kim", "boss");
    Grant first = shop.delegate(boss, "first");
    Grant second = shop.delegate(boss, "second");
    Grant late = shop.delegate(first, "late");

    assertThat(
            shop.operator("audit", "chain", boss.task())
                .succeeded()
                .out()
                .lines()
                .map(line -> line.replaceFirst("(?<=\\d)  .*", "")))
        .containsExactly(boss.id(), "  " + first.id(), "    " + late.id(), "  " + second.id());
    assertThat(shop.operator("audit", "chain", late.id(), "--json").each("/grants", "agent"))
        .containsExactly("boss", "first", "late");
    shop.operator("audit", "chain", "nothing").assertRefused("NOT_FOUND");
  }

  @Test
  void nothingIsErasedOrPrunedWithoutConfirmationAndTheChainSurvivesBoth() {
    Grant kims = shop.grant("kim", "buyer");
    shop.grant("lee", "buyer").complete().orElseThrow();

    shop.operator("audit", "erase", "--principal", "kim").assertUnusable("--yes");
    shop.operator("audit", "prune", "--before", "0s").assertUnusable("--yes");
    assertThat(exportedTypes("--agent", "buyer")).hasSize(3);

    assertThat(shop.operator("audit", "prune", "--before", "0s", "--yes").out())
        .isEqualTo("pruned 1 stream\n");
    assertThat(kims.stands()).isTrue();
    shop.operator("audit", "erase", "--principal", "kmi", "--yes").assertRefused("NOT_FOUND");
    shop.operator("audit", "erase", "--principal", "kim", "--yes").succeeded();
    assertThat(exportedTypes("--agent", "buyer")).isEmpty();
    shop.operator("audit", "verify").succeeded();
  }
}
