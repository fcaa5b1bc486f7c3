package dev.darc;

import dev.darc.decision.Outcome;
import dev.darc.decision.Ticket;
import dev.darc.internal.gateway.Tickets;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.stream.Tag;
import dev.darc.journal.StreamQuery;
import java.util.List;

/**
 * The calls that wait for people. The app authenticates an approver, and decides who may be one;
 * DARC only refuses the task's own agents, and counts each name once, whatever its case.
 */
public final class Approvals {
  private final Ledger ledger;
  private final Tickets tickets;

  Approvals(Ledger ledger) {
    this.ledger = ledger;
    tickets = new Tickets(ledger);
  }

  /** Every ticket that can still be approved or used, soonest to lapse first. */
  public List<Ticket> open() {
    return tickets.open(StreamQuery.ALL);
  }

  /** As {@link #open()}, for one principal. */
  public List<Ticket> open(String principal) {
    return tickets.open(ledger.streams().tagged(Tag.principal(principal)));
  }

  /** Adds an approval. Nothing runs until the call is repeated, or run from the ticket. */
  public Outcome<Ticket> approve(String ticketId, String approver) {
    return tickets.approve(ticketId, approver);
  }

  /**
   * Refuses the call, whoever has approved it. Repeating it is denied until the ticket would have
   * lapsed.
   */
  public Outcome<Ticket> reject(String ticketId, String approver, String reason) {
    return tickets.reject(ticketId, approver, reason);
  }
}
