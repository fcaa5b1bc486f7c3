package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.json.Json;
import dev.darc.json.Pointer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
  private static final String POLICY = "tools: {t: {}}\ncontracts: {c: {allow: {t: {}}}}\n";
  private static final String SCENARIOS =
      """
      scenarios:
      - {name: good, steps: [{grant: c, as: a}, {call: t, by: a}]}
      - name: "bad \\e[2J\\n9 passed \\u202e\\x9b"
        steps:
        - {grant: c, as: a}
        - {call: t, by: a, expect: REVOKED}
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aFailingScenarioIsStatusOneAndItsNameStaysText() throws IOException {
    Session run = Session.of("test", file("p.yaml", POLICY), file("s.yaml", SCENARIOS));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).isEmpty();
    assertThat(run.out().lines())
        .containsExactly(
            "FAILED bad \\u001b[2J\\u000a9 passed \\u202e\\u009b",
            "  "
                + folder.resolve("s.yaml")
                + ":6:5: step 2, call t: expected REVOKED, but got ALLOW",
            "1 passed, 1 failed");
  }

  @Test
  void jsonIsOneObjectThatKeepsEveryCharacter() throws IOException {
    Session run = Session.of("test", "--json", file("p.yaml", POLICY + SCENARIOS));
    Json report = Json.parse(run.out());

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out().strip()).matches("[ -~]*");
    assertThat(report.get("failed")).isEqualTo(Json.of(1));
    assertThat(Pointer.parse("/scenarios/1/name").find(report).asString())
        .startsWith("bad \u001b[2J\n")
        .endsWith("\u009b");
    assertThat(Pointer.parse("/scenarios/1/failures/0/line").find(report)).isEqualTo(Json.of(8));
  }

  @Test
  void checkIsStatusOneOnlyWithAFinding() throws IOException {
    assertThat(Session.of("check", file("p.yaml", POLICY)))
        .isEqualTo(new Session(0, "1 tool, 1 contract, 0 findings\n", ""));

    Session run =
        Session.of("check", file("q.yaml", "contracts: {c: {allow: {x*: {}}}}"), "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Pointer.parse("/findings/0/contract").find(Json.parse(run.out())))
        .isEqualTo(Json.of("c"));
  }

  @Test
  void unusableInputIsStatusTwoAndOneLineOnStandardError() throws IOException {
    assertThat(
            List.of(
                Session.of("test", file("no-scenarios.yaml", POLICY)),
                Session.of("test", file("empty.yaml", "")),
                Session.of("test", "--json", file("wrong.yaml", "tols: {}")),
                Session.of("check", folder.resolve("absent.yaml")),
                Session.of("check", folder)))
        .allSatisfy(
            run -> {
              assertThat(run.status()).isEqualTo(2);
              assertThat(run.out()).isEmpty();
              assertThat(run.err()).hasLineCount(1).doesNotContain("Exception");
            });
  }

  @Test
  void badUsageIsStatusTwoWithAWayForward() {
    assertThat(
            List.of(
                Session.of(),
                Session.of("test"),
                Session.of("tset"),
                Session.of("check", "--jsno", "p")))
        .allSatisfy(
            run -> {
              assertThat(run.status()).isEqualTo(2);
              assertThat(run.out()).isEmpty();
              assertThat(run.err())
                  .containsAnyOf("Usage: darc", "Did you mean", "Possible solutions");
            });
  }

  @Test
  void everyCommandHasItsOwnHelp() {
    Session run = Session.of("test", "--help");
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("Runs scenarios", "--json", "FILE...").doesNotContain("COMMAND");
  }

  @Test
  void testingAPolicyLoadsNoDriverAndNoCryptography() throws Exception {
    Process run =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "test",
                file("p.yaml", POLICY + SCENARIOS).toString())
            .redirectErrorStream(true)
            .start();
    List<String> lines = run.inputReader().lines().toList();

    assertThat(run.waitFor()).isEqualTo(1);
    assertThat(lines)
        .contains("1 passed, 1 failed")
        .noneMatch(
            Pattern.compile(
                    " (java\\.sql\\.Driver|dev\\.darc\\.jdbc|org\\.bouncycastle|dev\\.darc\\.cli\\.AuditVerifyCommand)")
                .asPredicate());
  }

  @Test
  void progressIsShownOnlyToAPersonAndThenErased() {
    assertThat(progressSeenBy(Terminal.Audience.PROGRAM)).isEmpty();
    assertThat(progressSeenBy(Terminal.Audience.PERSON)).isEqualTo("1 of 2\r      \r");
  }

  @Test
  void theManualShowsWhatTheCommandsPrint() throws IOException {
    String page = Files.readString(Path.of(System.getProperty("darc.root"), "docs", "cli.md"));
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(examples).hasSize(1);
    Path shop = file("shop.yaml", examples.get(0));

    for (String command : List.of("test", "check")) {
      String printed = Session.of(command, shop).out().replace(shop.toString(), "shop.yaml");
      assertThat(page).contains("$ darc " + command + " shop.yaml\n" + printed + "```");
    }
  }

  private static String progressSeenBy(Terminal.Audience audience) {
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(new PrintWriter(new StringWriter()), new PrintWriter(err), audience);
    terminal.status("1 of 2");
    terminal.line("done");
    return err.toString();
  }
}
