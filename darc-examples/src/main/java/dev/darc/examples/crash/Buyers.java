package dev.darc.examples.crash;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.GuardedTool;
import dev.darc.Principal;
import dev.darc.Run;
import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.tool.Tool;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The app that gets killed. It does nothing to prepare for that but name a durable journal. */
final class Buyers {
  static final int THREADS = 4;
  static final int BUDGET = 100;
  static final String PRINCIPAL = "acme";
  static final String OPENING = "opening";

  /** Said once this JVM has both used up a budget and revoked a grant. */
  static final String BUSY = "busy";

  private static final int LARGEST_PAYMENT = 9;
  private static final int PAYMENTS_PER_HELPER = 3;
  private static final int OLD_GRANTS_TRIED = 8;

  private static final Contract MANAGER =
      Contract.named("manager")
          .allow("pay")
          .budget("usd", BUDGET)
          .expiresIn(Duration.ofDays(30))
          .build();

  record Payment(String invoice, int amount) {}

  private final Principal acme;
  private final Statement.Pen statement;
  private final GuardedTool<Payment, String> pay;
  private final CountDownLatch usedUp = new CountDownLatch(1);
  private final CountDownLatch revoked = new CountDownLatch(1);
  private @Nullable Grant manager;

  Buyers(Darc darc, Statement.Pen statement) {
    this.statement = statement;
    acme = darc.principal(PRINCIPAL);
    pay =
        darc.guard(
            Tool.named("pay").input(Payment.class).costs("usd", "/amount"),
            (Payment payment, Run run) -> {
              statement.paid(run, payment);
              return "paid";
            });
  }

  /** Records arguments, so that the journal can be matched with the statement by invoice. */
  static Darc open(Path folder) {
    return Darc.builder()
        .recordArgumentValues()
        .open(JdbcJournal.sqlite(folder.resolve("darc.db")));
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace(System.err);
          Runtime.getRuntime().halt(1);
        });
    new Thread(Buyers::haltWhenOrphaned).start();
    Path folder = Path.of(args[0]);
    Statement before = Statement.read(folder);
    System.out.println(OPENING);
    Buyers buyers = new Buyers(open(folder), new Statement.Pen(folder));
    buyers.carryOn(before);
    for (int i = 0; i < THREADS; i++) {
      new Thread(() -> Stream.generate(buyers::currentManager).forEach(buyers::hireAndRevoke))
          .start();
    }
    buyers.usedUp.await();
    buyers.revoked.await();
    System.out.println(BUSY);
  }

  /** Tries the last JVM's grants, as an agent that hoped for a forgetful restart would. */
  synchronized void carryOn(Statement before) {
    List<String> ids = new ArrayList<>(last(before.revoked()));
    ids.addAll(last(before.managers()));
    for (String id : ids) {
      if (acme.resume(id) instanceof Outcome.Allowed<Grant> resumed) {
        pay(resumed.value(), 1);
        manager = resumed.value();
      }
    }
  }

  /** The threads share one task, until its budget is gone. */
  synchronized Grant currentManager() {
    if (manager == null) {
      manager = acme.grant("manager", MANAGER);
      statement.granted(manager);
    }
    return manager;
  }

  void hireAndRevoke(Grant root) {
    Grant helper =
        root.delegate("helper", terms -> terms.allow("pay").inheritBudget()).orElseThrow();
    for (int i = 0; i < PAYMENTS_PER_HELPER; i++) {
      if (!pay(helper, 1 + ThreadLocalRandom.current().nextInt(LARGEST_PAYMENT))
          && !pay(helper, 1)) {
        retire(root);
      }
    }
    helper.revoke("its work is done");
    statement.revoked(helper);
    revoked.countDown();
    pay(helper, 1);
  }

  private synchronized void retire(Grant root) {
    if (root.equals(manager)) {
      statement.usedUp(root);
      usedUp.countDown();
      manager = null;
    }
  }

  /** False if the budget or a revocation stopped it. Any other failure is a fault. */
  @CanIgnoreReturnValue
  private boolean pay(Grant grant, int amount) {
    Outcome<String> outcome = pay.call(grant, new Payment(UUID.randomUUID().toString(), amount));
    Reason reason = outcome.denial().map(Denial::reason).orElse(null);
    if (reason == Reason.BUDGET_EXCEEDED || reason == Reason.REVOKED) {
      return false;
    }
    outcome.orElseThrow();
    return true;
  }

  private static List<String> last(Collection<String> ids) {
    return ids.stream().skip(Math.max(0, ids.size() - OLD_GRANTS_TRIED)).toList();
  }

  /** Standard input ends when the first JVM does. */
  private static void haltWhenOrphaned() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().halt(1);
  }
}
