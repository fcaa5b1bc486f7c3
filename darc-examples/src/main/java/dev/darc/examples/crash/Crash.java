package dev.darc.examples.crash;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Kills a busy JVM again and again, and compares its journal with what its tools really did. */
public final class Crash {
  private static final int KILLS = 30;
  private static final int PROGRESS_LINES = 10;

  /** One kill in this many comes while the journal is being opened or recovered. */
  private static final int EARLY_ONE_IN = 5;

  private static final int LONGEST_WAIT_MICROS = 200_000;

  private Crash() {}

  /** The one optional argument is the number of kills. */
  public static void main(String[] args) {
    if (args.length > 1 || (args.length == 1 && !args[0].matches("[1-9][0-9]{0,5}"))) {
      System.err.println("Usage: crash [KILLS], where KILLS is 1 or more, and 30 by default");
      System.exit(2);
    }
    if (!run(args.length == 0 ? KILLS : Integer.parseInt(args[0]), System.out)) {
      System.exit(1);
    }
  }

  /** Whether every promise held. If one did not, the files are kept. */
  static boolean run(int kills, PrintStream out) {
    try {
      Path folder = Files.createTempDirectory("darc-crash");
      boolean held = run(kills, folder, out);
      if (held) {
        Child.delete(folder);
      }
      return held;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean run(int kills, Path folder, PrintStream out) throws IOException {
    out.printf(
        """
        A second JVM runs %d threads of agents that pay invoices. Each task has %d usd, and they
        try to spend more. Managers revoke their helpers, who try to go on paying. DARC keeps its
        journal in a SQLite file, and the payment tool keeps a bank statement of its own.

        That JVM is killed at %d random points, with no chance to clean up. After each kill the
        journal is reopened and compared with the statement, and the next JVM carries on with
        the same grants. A call that a kill cut short stays charged until it is resolved: here,
        by looking at the statement.

          kills   payments   budgets used up   revocations   calls cut short
        """,
        Buyers.THREADS, Buyers.BUDGET, kills);
    Reckoning reckoning = new Reckoning(folder);
    Random random = new Random();
    int killed = 0;
    while (killed < kills) {
      boolean early = killed + 1 < kills && random.nextInt(EARLY_ONE_IN) == 0;
      try (Child child = Child.start(folder)) {
        child.await(early ? Buyers.OPENING : Buyers.BUSY);
        LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(random.nextInt(LONGEST_WAIT_MICROS)));
        child.kill();
      }
      killed++;
      reckoning.checkWhatIsNew();
      if (killed % Math.max(1, kills / PROGRESS_LINES) == 0 || killed == kills) {
        Statement statement = reckoning.statement();
        out.printf(
            "%7d %10d %17d %13d %17d%n",
            killed,
            statement.payments().size(),
            statement.usedUp().size(),
            statement.revoked().size(),
            reckoning.cutShort());
      }
    }
    reckoning.checkEverything();
    return report(killed, reckoning, folder, out);
  }

  private static boolean report(int kills, Reckoning reckoning, Path folder, PrintStream out) {
    out.print(
        """

        lost:       payments, charges or grants that the journal forgot, and breaks in its chain
        overspent:  tasks whose payments add up to more than their budget
        revived:    revoked grants that stood, or paid, afterwards

        """);
    boolean held = reckoning.lost() + reckoning.overspent() + reckoning.revived() == 0;
    if (!held) {
      out.println("The journal and the statement are kept in " + folder);
    }
    out.printf(
        "kills=%d lost=%d overspent=%d revived=%d%n",
        kills, reckoning.lost(), reckoning.overspent(), reckoning.revived());
    return held;
  }
}
