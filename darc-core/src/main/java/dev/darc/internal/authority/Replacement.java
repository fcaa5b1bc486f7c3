package dev.darc.internal.authority;

import dev.darc.contract.Contract;
import dev.darc.contract.Obligation;

/**
 * What a transformation made of an inherited obligation.
 *
 * @param index of the obligation among those in force for the parent
 */
public record Replacement(int index, String transformation, Obligation obligation) {
  /** The obligation alone in a contract, which is how it is checked and stored. */
  public Contract asContract() {
    return Contract.named(transformation).oblige(obligation).build();
  }
}
