package dev.darc.decision;

/**
 * A refusal, with one text for the app's author and one for the model.
 *
 * @param rule the condition, prohibition, obligation, argument, budget axis or term to blame; empty
 *     if there is none
 * @param explanation for the author and the app's logs. It may quote a cost or the message of an
 *     exception, so do not show it to the model
 * @param forModel what the model may do instead. It holds no fact, hidden state or argument value
 */
public record Denial(Reason reason, String rule, String explanation, String forModel) {
  @Override
  public String toString() {
    return reason + ": " + explanation;
  }
}
