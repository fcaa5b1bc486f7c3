package dev.darc.internal.gateway;

import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.internal.check.Budget;
import dev.darc.internal.ledger.Denials;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.task.CallEvents;
import dev.darc.internal.task.Charge;
import dev.darc.internal.task.Hold;
import java.math.BigDecimal;

/** Spending that is not a tool call, such as a model's tokens. */
public final class Reservations {
  private Reservations() {}

  /** Charges an upper bound, and gives the id of the reservation. */
  public static Outcome<Long> reserve(Handle handle, Charge bound) {
    return handle
        .ledger()
        .decide(
            handle,
            (turn, grant) -> {
              Denial denial = Denials.standing(grant, turn.now());
              if (denial == null) {
                denial = Budget.covers(grant, "the reservation", bound);
              }
              if (denial != null
                  && turn.stops(
                      "reserve", grant, denial, out -> out.name("axis").value(bound.axis()))) {
                return new Outcome.Denied<>(denial);
              }
              long id = turn.nextPosition();
              turn.record(new CallEvents.Reserved(grant, bound));
              return new Outcome.Allowed<>(id);
            });
  }

  /**
   * Records the real cost in full, whatever has become of the grant. False if it was settled
   * before.
   */
  public static boolean settle(Handle handle, long id, BigDecimal actual) {
    return handle
        .ledger()
        .run(
            handle.streams(),
            turn -> {
              Hold hold = turn.task().hold(id);
              if (hold != null) {
                turn.record(
                    new CallEvents.HoldSettled(hold, new Charge(hold.reserved().axis(), actual)));
              }
              return hold != null;
            },
            forgotten -> true);
  }
}
