package dev.darc.cli;

import dev.darc.audit.Audit;
import dev.darc.decision.Hop;
import dev.darc.internal.text.Words;
import dev.darc.journal.Journal;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "chain", description = "Shows who delegated what to whom.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditChainCommand implements Callable<Integer> {
  private record Branch(Hop hop, int depth) {}

  @Parameters(
      paramLabel = "ID",
      description = "A grant, for the hops from its root, or a task, for its whole tree.")
  private String id;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    List<Hop> hops;
    try (Journal opened = journal.open()) {
      hops = id.contains(".") ? Audit.of(opened).chain(id) : Audit.of(opened).grants(id);
    }
    if (hops.isEmpty()) {
      return output.notFound("the journal holds no grant or task " + Words.quote(id));
    }
    drawTree(hops);
    output.json(JsonObject.builder().put("grants", JsonArray.of(hops, Hops::toJson)).build());
    return Status.SUCCESS;
  }

  private void drawTree(List<Hop> parentsFirst) {
    Map<String, Deque<Hop>> newestChildFirst = new HashMap<>();
    for (Hop hop : parentsFirst.subList(1, parentsFirst.size())) {
      newestChildFirst.computeIfAbsent(hop.parent(), unused -> new ArrayDeque<>()).push(hop);
    }
    Deque<Branch> pending = new ArrayDeque<>(List.of(new Branch(parentsFirst.get(0), 0)));
    while (!pending.isEmpty()) {
      Branch branch = pending.pop();
      output.line("  ".repeat(branch.depth()) + Hops.describe(branch.hop()));
      newestChildFirst
          .getOrDefault(branch.hop().grant(), new ArrayDeque<>())
          .forEach(child -> pending.push(new Branch(child, branch.depth() + 1)));
    }
  }
}
