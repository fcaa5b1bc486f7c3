package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.decision.Ticket;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "Lists open tickets with their arguments, soonest to lapse first.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ApprovalsListCommand implements Callable<Integer> {
  @Option(
      names = "--principal",
      paramLabel = "NAME",
      description = "Only this principal's tickets.")
  private @Nullable String principal;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      List<Ticket> open =
          principal == null ? darc.approvals().open() : darc.approvals().open(principal);
      open.forEach(ticket -> Tickets.show(ticket, output));
      output.line(Words.count(open.size(), "open ticket"));
      output.json(JsonObject.builder().put("tickets", JsonArray.of(open, Tickets::toJson)).build());
    }
    return Status.SUCCESS;
  }
}
