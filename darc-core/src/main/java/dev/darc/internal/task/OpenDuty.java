package dev.darc.internal.task;

import dev.darc.contract.Obligation;
import java.time.Instant;

/**
 * A duty that was triggered and not yet met.
 *
 * @param id the position at which it was last triggered. Only a call admitted later closes it
 */
public record OpenDuty(long id, Node owner, Obligation.Duty duty) implements Task.Timed {
  @Override
  public Instant deadline() {
    return owner.issue.expires();
  }
}
