package dev.darc.policy;

import dev.darc.internal.text.Words;

/**
 * A part of a contract that loads, but cannot do what it seems to.
 *
 * @param problem the cause and the remedy
 */
public record Finding(Place place, String contract, String problem) {
  @Override
  public String toString() {
    return place + ": in contract " + Words.quote(contract) + ", " + problem;
  }
}
