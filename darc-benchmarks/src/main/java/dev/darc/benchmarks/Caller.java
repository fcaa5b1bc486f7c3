package dev.darc.benchmarks;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.Toolbox;

/**
 * One agent making whole guarded calls from JSON text: parse, decide, charge, label and journal.
 */
final class Caller {
  private final Toolbox toolbox;
  private final Grant grant;
  private final Payments payments;

  Caller(int tools, int depth) {
    this(new Team(Darc.inMemory(), tools), tools, depth);
    payments.check(this::call);
  }

  Caller(Team team, int tools, int depth) {
    toolbox = team.toolbox;
    grant = team.grantAt(depth);
    payments = new Payments(tools);
  }

  boolean call() {
    return call(payments.next());
  }

  /** Makes the next call that the rule allows, which is one that runs. */
  void callAllowed() {
    Payments.Input input = payments.next();
    while (!input.payment().isAllowed()) {
      input = payments.next();
    }
    if (!call(input)) {
      throw new IllegalStateException("refused: " + input.json());
    }
  }

  private boolean call(Payments.Input input) {
    try {
      return toolbox.call(grant, input.tool(), input.json()).isAllowed();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
