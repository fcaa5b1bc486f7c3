package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.decision.Outcome;
import dev.darc.decision.Ticket;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "approve", description = "Adds one person's approval to a ticket.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ApprovalsApproveCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TICKET", description = "The ticket's id.")
  private String id;

  @Option(names = "--by", paramLabel = "NAME", required = true, description = "Who approves.")
  private String approver;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      Outcome<Ticket> outcome = darc.approvals().approve(id, approver);
      return outcome.denial().map(output::refused).orElseGet(() -> report(outcome.orElseThrow()));
    }
  }

  private int report(Ticket ticket) {
    Tickets.show(ticket, output);
    output.line(
        ticket.isApproved()
            ? "approved: the call may run once, when the agent or the app repeats it"
            : "recorded: the call needs "
                + Words.count(ticket.quorum() - ticket.approvers().size(), "more approval"));
    output.json(
        JsonObject.builder()
            .put("approved", Json.of(ticket.isApproved()))
            .put("ticket", Tickets.toJson(ticket))
            .build());
    return Status.SUCCESS;
  }
}
