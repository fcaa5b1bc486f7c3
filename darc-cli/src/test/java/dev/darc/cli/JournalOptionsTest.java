package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.journal.JournalKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JournalOptionsTest extends ShopTest {
  private static final String PASSWORD = "hunter2";

  @Test
  void aMistypedPathCreatesNothing() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path typo = empty.resolve("drac.db");

    shop.operator("audit", "verify", "-j", typo).assertUnusable("no such file");
    shop.operator("revoke", "--agent", "a", "--reason", "r", "-j", typo)
        .assertUnusable("no such file");
    Session.of("approvals", "list").assertUnusable("no journal is named");
    assertThat(empty).isEmptyDirectory();
  }

  @Test
  void theKeyComesFromTheOptionThenTheVariableThenTheFileBeside() throws IOException {
    Path moved = Files.move(folder.resolve("darc.db.key"), folder.resolve("moved"));
    String other = JournalKey.generate().toSecretText();
    Map<String, String> wrong = Map.of("DARC_JOURNAL_KEY", other);

    Session.of("audit", "verify", "-j", file).assertUnusable("is missing");
    Session.in(Map.of("DARC_JOURNAL_KEY", Files.readString(moved)), "audit", "verify", "-j", file)
        .succeeded();
    Session.in(wrong, "audit", "verify", "-j", file, "--key-file", moved).succeeded();

    Files.copy(moved, folder.resolve("darc.db.key"));
    Session refused = Session.in(wrong, "audit", "verify", "-j", file);
    refused.assertUnusable("Supply the key that it was made with");
    assertThat(refused.err()).doesNotContain(other);
  }

  @Test
  void noErrorRepeatsAPasswordOrAKeyWhereverItWasTyped() {
    String key = JournalKey.generate().toSecretText();
    String url = "jdbc:postgresql://127.0.0.1:noport/db?password=" + PASSWORD;
    Map<String, String> keyed = Map.of("DARC_JOURNAL_KEY", key);

    assertThat(
            List.of(
                Session.in(keyed, "audit", "verify", "-j", url),
                Session.in(
                    keyed,
                    "audit",
                    "verify",
                    "-j",
                    "jdbc:postgresql://u:" + PASSWORD + "@127.0.0.1:1/db"),
                Session.of("audit", "verify", "-j", url),
                Session.of("audit", "verify", "-j", "postgres://u:" + PASSWORD + "@127.0.0.1/db"),
                Session.of("audit", "verify", "-j", "user=u password=" + PASSWORD),
                Session.of("audit", "verify", url),
                Session.of("audit", "verify", "--jurnal=" + url),
                Session.of("audit", "verify", "-j", file, "--key-file", url),
                Session.of("audit", "verify", "-j", file, "--key-file=" + key),
                Session.in(Map.of("DARC_JOURNAL", key), "audit", "verify"),
                Session.in(Map.of("DARC_JOURNAL_KEY", key + "x"), "audit", "verify", "-j", file)))
        .allSatisfy(
            run -> {
              run.assertUnusable("darc: ");
              assertThat(run.err()).doesNotContain(PASSWORD, key);
            });
  }

  @Test
  void aNameThatTheLocaleGarbledIsNotActedOn() {
    shop.operator("revoke", "--agent", "Zo\uFFFD", "--reason", "r").assertUnusable("locale");
  }
}
