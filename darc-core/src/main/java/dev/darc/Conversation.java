package dev.darc;

import dev.darc.contract.Contract;
import dev.darc.decision.DeniedException;
import dev.darc.decision.Outcome;
import dev.darc.label.Label;

/**
 * A chat whose history outlives each request, and whose label therefore does too. A new request
 * resets neither what its agents have seen nor what a running task has spent.
 */
public final class Conversation {
  private final Parts parts;
  private final String principal;
  private final String stream;

  Conversation(Parts parts, String principal, String stream) {
    this.parts = parts;
    this.principal = principal;
    this.stream = stream;
  }

  /**
   * The running grant of this agent and contract, or else a new root that starts with the
   * conversation's label. Call it for each request.
   *
   * @throws DeniedException if the agent is revoked, the label is above the contract's ceiling, or
   *     the journal fails
   * @throws IllegalArgumentException if the contract names a tool or an argument that does not
   *     exist
   */
  public Grant grant(String agent, Contract contract) {
    return tryGrant(agent, contract).orElseThrow();
  }

  /** As {@link #grant}, with a refusal as a value. */
  public Outcome<Grant> tryGrant(String agent, Contract contract) {
    return parts
        .roots()
        .grant(principal, stream, agent, contract)
        .map(handle -> new Grant(parts, handle));
  }

  public Label label() {
    return parts.conversations().label(stream);
  }

  /**
   * Starts afresh, at the user's request: ends the tasks, runs {@code clearHistory}, and then
   * lowers the label. It is the only way that a label falls, so never offer it to an agent as a
   * tool.
   *
   * @param clearHistory must delete all that the agents remember of this chat. If it throws, the
   *     label stays. It runs again if the conversation was used meanwhile
   */
  public void reset(Runnable clearHistory) {
    parts.conversations().reset(stream, clearHistory);
  }
}
