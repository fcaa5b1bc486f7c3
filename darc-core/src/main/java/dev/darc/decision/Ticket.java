package dev.darc.decision;

import dev.darc.json.JsonObject;
import java.time.Instant;
import java.util.List;

/**
 * A call that waits for approval, as it stood when this value was made. An approval holds for this
 * grant, this tool and these exact arguments, once.
 *
 * @param rules the rules that asked
 * @param quorum how many different people must approve
 * @param approvers those who have
 * @param lapses the ticket is closed from this instant on, approved or not
 */
public record Ticket(
    String id,
    String grant,
    String principal,
    String agent,
    String tool,
    JsonObject args,
    List<String> rules,
    int quorum,
    List<String> approvers,
    Instant lapses) {
  public Ticket {
    rules = List.copyOf(rules);
    approvers = List.copyOf(approvers);
  }

  public boolean isApproved() {
    return approvers.size() >= quorum;
  }

  /** Leaves out the arguments, so that it can be logged. */
  @Override
  public String toString() {
    return "ticket %s: %s by %s, %d of %d approvals"
        .formatted(id, tool, agent, approvers.size(), quorum);
  }
}
