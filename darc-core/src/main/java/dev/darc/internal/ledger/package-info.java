/**
 * Transactions on a task, and what every request does first: upkeep and the standing checks. Not
 * API.
 */
@NullMarked
package dev.darc.internal.ledger;

import org.jspecify.annotations.NullMarked;
