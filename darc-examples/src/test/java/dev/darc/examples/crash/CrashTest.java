package dev.darc.examples.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Darc;
import dev.darc.Grant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
  @TempDir Path folder;

  @Test
  void aKilledJvmLosesNothingOverspendsNothingAndRevivesNothing() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();

    boolean held = Crash.run(5, new PrintStream(output, true, UTF_8));

    assertThat(output.toString(UTF_8).strip())
        .containsPattern("\n +5( +[1-9][0-9]*){3} +[0-9]+\\R")
        .endsWith("kills=5 lost=0 overspent=0 revived=0");
    assertThat(held).isTrue();
  }

  @Test
  void aJournalThatForgetsFailsEveryFigure() throws IOException {
    Path journal = folder.resolve("darc.db");
    Path old = folder.resolve("old.db");
    Grant helper;
    try (Darc darc = Buyers.open(folder);
        Statement.Pen pen = new Statement.Pen(folder)) {
      helper =
          new Buyers(darc, pen)
              .currentManager()
              .delegate("helper", terms -> terms.allow("pay"))
              .orElseThrow();
    }
    Files.copy(journal, old);

    for (int life = 0; life < 2; life++) {
      try (Darc darc = Buyers.open(folder);
          Statement.Pen pen = new Statement.Pen(folder)) {
        Buyers buyers = new Buyers(darc, pen);
        buyers.carryOn(Statement.read(folder));
        Grant manager = buyers.currentManager();
        while (manager.remaining("usd").signum() > 0) {
          buyers.hireAndRevoke(manager);
        }
        darc.revoke(helper.id(), "its work is done");
        pen.revoked(helper);
      }
      Files.copy(old, journal, StandardCopyOption.REPLACE_EXISTING);
    }
    Reckoning reckoning = new Reckoning(folder);
    reckoning.checkEverything();

    assertThat(reckoning.lost()).isGreaterThan(reckoning.statement().payments().size());
    assertThat(reckoning.overspent()).isEqualTo(1);
    assertThat(reckoning.revived()).isPositive();
  }
}
