package dev.darc.internal.authority;

import dev.darc.contract.Obligation;

/**
 * An obligation on a chain. A transformation changes what it asks and not whose it is, so that a
 * grant cannot shed a duty by handing it down.
 *
 * @param depth of the grant that it belongs to
 */
public record InForce(int depth, Obligation obligation) {}
