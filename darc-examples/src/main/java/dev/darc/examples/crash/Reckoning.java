package dev.darc.examples.crash;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.Principal;
import dev.darc.audit.EventQuery;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.decision.Settlement;
import dev.darc.decision.UnsettledCall;
import dev.darc.examples.crash.Statement.Paid;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reopens the journal, and compares it with the statement. Each fault counts once. */
final class Reckoning {
  private final Path folder;
  private final Set<String> lost = new HashSet<>();
  private final Set<String> overspent = new HashSet<>();
  private final Set<String> revived = new HashSet<>();
  private Statement statement = new Statement(List.of(), List.of(), Set.of(), Set.of());
  private int cutShort;

  Reckoning(Path folder) {
    this.folder = folder;
  }

  /** Checks the tasks and revocations that the last JVM added, and the task that it took over. */
  void checkWhatIsNew() throws IOException {
    check(Math.max(0, statement.managers().size() - 1), statement.revoked().size());
  }

  void checkEverything() throws IOException {
    check(0, 0);
    try (Darc darc = Buyers.open(folder)) {
      darc.audit().verify().faults().forEach(fault -> lost.add(fault.toString()));
    }
  }

  Statement statement() {
    return statement;
  }

  int cutShort() {
    return cutShort;
  }

  int lost() {
    return lost.size();
  }

  int overspent() {
    return overspent.size();
  }

  int revived() {
    return revived.size();
  }

  private void check(int firstManager, int firstRevoked) throws IOException {
    statement = Statement.read(folder);
    Map<String, List<Paid>> byTask = statement.payments().stream().collect(groupingBy(Paid::task));
    byTask.forEach(
        (task, payments) -> {
          if (sum(payments) > Buyers.BUDGET) {
            overspent.add(task);
          }
        });
    statement.payments().stream()
        .filter(Paid::afterRevocation)
        .map(Paid::grant)
        .forEach(revived::add);
    try (Darc darc = Buyers.open(folder)) {
      resolveCallsCutShort(darc);
      Principal acme = darc.principal(Buyers.PRINCIPAL);
      for (String id : statement.managers().subList(firstManager, statement.managers().size())) {
        if (acme.resume(id) instanceof Outcome.Allowed<Grant> manager) {
          checkTask(darc, manager.value(), byTask.getOrDefault(manager.value().task(), List.of()));
        } else {
          lost.add(id);
        }
      }
      statement.revoked().stream()
          .skip(firstRevoked)
          .forEach(id -> checkRevoked(id, acme.resume(id)));
    }
  }

  private void resolveCallsCutShort(Darc darc) {
    Set<String> ran = statement.payments().stream().map(Paid::call).collect(toSet());
    for (UnsettledCall call : darc.unsettledCalls(Duration.ZERO)) {
      darc.resolve(
          call.id(),
          ran.contains(call.id()) ? Settlement.SUCCEEDED : Settlement.NOTHING_HAPPENED,
          "accountant");
      cutShort++;
    }
  }

  /** With every call resolved, the journal's charge must be the statement's sum, to the dollar. */
  private void checkTask(Darc darc, Grant manager, List<Paid> payments) {
    Set<String> admitted = new HashSet<>();
    darc.audit()
        .forEach(
            EventQuery.ALL.task(manager.task()),
            event -> {
              if (event.type().equals("call-admitted")) {
                admitted.add(event.payload().get("args").asObject().get("invoice").asString());
              }
            });
    payments.stream()
        .map(Paid::invoice)
        .filter(invoice -> !admitted.contains(invoice))
        .forEach(lost::add);
    if (manager.spent("usd").intValueExact() != sum(payments)) {
      lost.add(manager.id());
    }
  }

  private void checkRevoked(String id, Outcome<Grant> resumed) {
    if (resumed.isAllowed()) {
      revived.add(id);
    } else if (resumed.denial().orElseThrow().reason() != Reason.REVOKED) {
      lost.add(id);
    }
  }

  private static int sum(List<Paid> payments) {
    return payments.stream().mapToInt(Paid::amount).sum();
  }
}
