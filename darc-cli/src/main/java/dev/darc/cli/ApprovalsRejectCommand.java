package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.decision.Outcome;
import dev.darc.decision.Ticket;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reject", description = "Refuses a ticket's call, whoever has approved it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ApprovalsRejectCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TICKET", description = "The ticket's id.")
  private String id;

  @Option(names = "--by", paramLabel = "NAME", required = true, description = "Who rejects.")
  private String approver;

  @Mixin private ReasonOption reason;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      Outcome<Ticket> outcome = darc.approvals().reject(id, approver, reason.text());
      return outcome.denial().map(output::refused).orElseGet(() -> report(outcome.orElseThrow()));
    }
  }

  private int report(Ticket ticket) {
    output.line("rejected %s: %s by %s".formatted(ticket.id(), ticket.tool(), ticket.agent()));
    output.json(
        JsonObject.builder()
            .put("rejected", Json.of(true))
            .put("ticket", Tickets.toJson(ticket))
            .build());
    return Status.SUCCESS;
  }
}
