package dev.darc;

import dev.darc.internal.format.Amounts;
import dev.darc.internal.gateway.Reservations;
import dev.darc.internal.ledger.Handle;

/** An upper bound that is charged until it is settled. One that is never settled stays charged. */
public final class Reservation {
  private final Handle handle;
  private final String axis;
  private final long id;

  Reservation(Handle handle, String axis, long id) {
    this.handle = handle;
    this.axis = axis;
    this.id = id;
  }

  /**
   * Replaces the bound by the real cost. That is recorded in full even if it is more than was
   * reserved or than was left, and even if the grant has since ended.
   *
   * @throws IllegalStateException if this was settled before
   */
  public void settle(Number actual) {
    if (!Reservations.settle(handle, id, Amounts.on(axis, actual))) {
      throw new IllegalStateException("this reservation is already settled");
    }
  }
}
