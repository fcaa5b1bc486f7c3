package dev.darc.internal.mediator;

import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Hop;
import dev.darc.decision.Outcome;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.ContractCompiler;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.mediator.Identities.Identity;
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
public record Mediator(Ledger ledger, ContractCompiler compiler, Identities identities) {
  public Outcome<Handle> delegate(Handle from, String agent, Contract contract, Issue.Link link) {
    ContractCompiler.Child child = compiler.child(from.authority(), contract);
    return delegate(
        from,
        propose(
            Names.check("an agent", agent),
            child,
            link,
            ledger.streams().nowIn(from.streams().task())));
  }

  public Proposal propose(
      String agent, ContractCompiler.Child child, Issue.Link link, Instant now) {
    Identity identity = identities.of(agent, now);
    Authority authority = child.authority().within(identity.credential(), ledger.levels());
    return new Proposal(
        agent, authority, child.replacements(), child.objection(), identity, link, null);
  }

  /** Issues a child. A token's link issues one child, however often it is presented. */
  public Outcome<Handle> delegate(Handle from, Proposal proposal) {
    return ledger.decide(
        from,
        (turn, parent) -> {
          Node earlier =
              proposal.carried() == null
                  ? null
                  : turn.task().grantOfLink(proposal.carried().token().hash());
          if (earlier != null) {
            return new Outcome.Allowed<>(ledger.handle(from.streams(), turn, earlier));
          }
          Agent agent =
              Objects.requireNonNullElseGet(
                  turn.task().agent(proposal.agent()),
                  () -> new Agent(proposal.agent(), Taint.none(ledger.levels())));
          Delegation delegation =
              new Delegation(parent, agent, proposal, turn.control(), turn.now());
          Denial denial = delegation.decide();
          if (denial != null
              && turn.stops(
                  "delegate",
                  parent,
                  denial,
                  out ->
                      out.name("to")
                          .value(agent.name())
                          .name("contract")
                          .value(proposal.authority().contract().name()))) {
            return new Outcome.Denied<>(denial);
          }
          Node grant = delegation.child(turn.task().grants().size());
          turn.record(
              new GrantIssued(grant, turn.task().origin(), turn.task().epoch(), turn.mode()));
          turn.raise(grant, delegation.taint());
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
