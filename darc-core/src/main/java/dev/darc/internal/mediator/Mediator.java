package dev.darc.internal.mediator;

import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Hop;
import dev.darc.decision.Outcome;
import dev.darc.internal.authority.ContractCompiler;
import dev.darc.internal.format.Times;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.task.Agent;
import dev.darc.internal.task.GrantIssued;
import dev.darc.internal.task.Issue;
import dev.darc.internal.task.Node;
import dev.darc.internal.text.Names;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Hands authority on, and never more than the giver holds. */
public record Mediator(Ledger ledger, ContractCompiler compiler) {
  /** Whether a child's untrusted flag reaches its caller. */
  public enum Link {
    OPEN,
    ISOLATED
  }

  public Outcome<Handle> delegate(Handle from, String agentName, Contract contract, Link link) {
    Names.check("an agent", agentName);
    ContractCompiler.Child child = compiler.child(from.authority(), contract);
    return ledger.decide(
        from,
        (turn, parent) -> {
          Agent agent =
              Objects.requireNonNullElseGet(
                  turn.task().agent(agentName),
                  () -> new Agent(agentName, Taint.none(ledger.levels())));
          Delegation delegation = new Delegation(parent, agent, child, turn.control(), turn.now());
          Denial denial = delegation.decide();
          if (denial != null
              && turn.stops(
                  "delegate",
                  parent,
                  denial,
                  out -> out.name("to").value(agentName).name("contract").value(contract.name()))) {
            return new Outcome.Denied<>(denial);
          }
          Instant expires =
              contract
                  .lifetime()
                  .map(turn.now()::plus)
                  .map(Times::truncate)
                  .map(own -> Times.earlier(own, from.expires()))
                  .orElse(from.expires());
          Taint taint = delegation.taint();
          Issue issue =
              new Issue(
                  child.authority(),
                  child.replacements(),
                  turn.now(),
                  expires,
                  taint.label(),
                  link == Link.ISOLATED);
          Node grant = new Node(turn.task().grants().size(), parent, agent, issue);
          turn.record(
              new GrantIssued(grant, turn.task().origin(), turn.task().epoch(), turn.mode()));
          turn.raise(grant, taint);
          return new Outcome.Allowed<>(ledger.handle(from.streams(), turn, grant));
        });
  }

  /** Who handed what to whom, from the root down to this grant. */
  public List<Hop> chain(Handle handle) {
    return ledger.look(
        handle,
        grant -> grant.chain().stream().map(link -> link.hop(handle.ref().task())).toList());
  }
}
