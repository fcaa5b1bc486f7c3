package dev.darc.decision;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;

/** An admitted call whose end is not in the journal. It is still running, or its process died. */
public record UnsettledCall(
    String id,
    String grant,
    String principal,
    String agent,
    String tool,
    Instant admitted,
    Map<String, BigDecimal> cost) {
  public UnsettledCall {
    cost = Map.copyOf(cost);
  }
}
