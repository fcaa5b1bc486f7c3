package dev.darc.policy.internal.check;

import dev.darc.json.Pointer;
import java.util.List;

/**
 * Something in a contract that cannot do what it seems to.
 *
 * @param at its place in the contract's written form
 * @param problem completes "in this contract, ...", and gives the remedy
 */
public record Flaw(Pointer at, String problem) {
  static Pointer at(String... segments) {
    return new Pointer(List.of(segments));
  }
}
