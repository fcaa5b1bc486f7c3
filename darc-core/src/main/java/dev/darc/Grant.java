package dev.darc;

import dev.darc.contract.Contract;
import dev.darc.contract.Obligation;
import dev.darc.decision.Hop;
import dev.darc.decision.Outcome;
import dev.darc.internal.authority.Briefing;
import dev.darc.internal.format.Amounts;
import dev.darc.internal.gateway.Guard;
import dev.darc.internal.gateway.Reservations;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.task.Charge;
import dev.darc.internal.task.Issue;
import dev.darc.internal.task.Node;
import dev.darc.internal.text.Names;
import dev.darc.label.Label;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A contract in force for one agent. Holding this object is the authority; its {@link #id} is not.
 * Thread-safe. Pass it explicitly, since nothing is kept in a thread.
 */
public final class Grant {
  private final Parts parts;
  private final Handle handle;
  private final Guard.@Nullable Pass within;

  Grant(Parts parts, Handle handle) {
    this(parts, handle, null);
  }

  Grant(Parts parts, Handle handle, Guard.@Nullable Pass within) {
    this.parts = parts;
    this.handle = handle;
    this.within = within;
  }

  /** Names this grant in the journal, and to {@link Principal#resume}. */
  public String id() {
    return handle.ref().toString();
  }

  /** The id that the root and all its descendants share. */
  public String task() {
    return handle.ref().task();
  }

  public String principal() {
    return handle.principal();
  }

  public String agent() {
    return handle.agent();
  }

  /** The terms that this grant added. Its ancestors' bind it too. */
  public Contract contract() {
    return handle.authority().contract();
  }

  /** The grant is expired from this instant on. */
  public Instant expires() {
    return handle.expires();
  }

  /** The names of the tools that some call could run, in order. Offer the model only these. */
  public List<String> tools() {
    return handle.authority().usableTools();
  }

  /** Whether it is neither revoked, ended nor expired. */
  public boolean stands() {
    return parts.ledger().stands(handle);
  }

  /** The join of all that the agent has seen in this task and its conversation. */
  public Label label() {
    return parts.ledger().look(handle, Node::label);
  }

  public Label ceiling() {
    return handle.authority().ceiling();
  }

  /** What could be spent now: the least that this grant or any ancestor has left. */
  public BigDecimal remaining(String axis) {
    return parts
        .ledger()
        .look(handle, grant -> grant.remaining(Names.check("a budget axis", axis)));
  }

  /** What this grant and its descendants have been charged, reservations included. */
  public BigDecimal spent(String axis) {
    return parts
        .ledger()
        .look(handle, grant -> grant.account(Names.check("a budget axis", axis)).spent());
  }

  /** Each hop from the root down to this grant. */
  public List<Hop> chain() {
    return parts.mediator().chain(handle);
  }

  /** All the terms in force, as text for the agent's prompt. Enforcement does not depend on it. */
  public String briefing() {
    Map<String, BigDecimal> left =
        parts
            .ledger()
            .look(
                handle,
                grant -> {
                  Map<String, BigDecimal> axes = new LinkedHashMap<>();
                  handle
                      .authority()
                      .budget()
                      .keySet()
                      .forEach(axis -> axes.put(axis, grant.remaining(axis)));
                  return axes;
                });
    return new Briefing(agent(), handle.authority(), expires(), left).render();
  }

  /**
   * Hands part of this authority to another agent. The child is bound by its own terms and by all
   * of this grant's, and spends from the same budget.
   *
   * @throws IllegalArgumentException if a restriction names a tool or an argument that does not
   *     exist
   */
  public Outcome<Grant> delegate(String agent, Contract terms) {
    return delegate(agent, terms, Issue.Link.OPEN);
  }

  /**
   * As {@link #delegate(String, Contract)}, with terms written in place and named for the agent.
   */
  public Outcome<Grant> delegate(String agent, Consumer<Contract.Builder> terms) {
    Contract.Builder builder = Contract.named(agent);
    terms.accept(builder);
    return delegate(agent, builder.build());
  }

  Outcome<Grant> delegate(String agent, Contract terms, Issue.Link link) {
    return parts
        .mediator()
        .delegate(handle, agent, terms, link)
        .map(child -> new Grant(parts, child));
  }

  /**
   * Delegates a step that takes no input but what it reads through this runtime, so that minimal
   * quarantine can judge it by that alone. Give its model a fresh history and the briefing, and
   * nothing else. An agent that has worked in the task before is delegated to as usual.
   *
   * @throws IllegalArgumentException if the terms have a goal or prose, which could carry anything
   */
  public Outcome<Grant> delegateConfined(String agent, Contract terms) {
    if (terms.goal().isPresent()
        || terms.obligations().stream().anyMatch(Obligation.Prose.class::isInstance)) {
      throw new IllegalArgumentException(
          "the terms of a confined step can hold no goal and no prose");
    }
    return delegate(agent, terms, Issue.Link.CONFINED);
  }

  /** The principal's memory, within this grant's regions. */
  public Memory memory() {
    return new Memory(parts.memories(), handle);
  }

  /** Prepares to ask a question of an agent that reads untrusted content, without inheriting it. */
  public Isolation isolate(String agent, Contract terms) {
    return new Isolation(this, agent, terms);
  }

  /**
   * Charges an upper bound for work whose cost is known only afterwards, such as a model's tokens.
   */
  public Outcome<Reservation> reserve(String axis, Number atMost) {
    Charge bound = new Charge(Names.check("a budget axis", axis), Amounts.on(axis, atMost));
    return Reservations.reserve(handle, bound).map(id -> new Reservation(handle, axis, id));
  }

  /**
   * Clears labelled input, such as an uploaded document, to be shown to the agent, and raises its
   * label.
   *
   * @param source says in later denials where the label came from. It is kept in the journal
   */
  public <T> Outcome<T> observe(String source, Label label, T input) {
    return parts.flows().observe(handle, label, Names.check("a source", source), input);
  }

  /** Clears a message to another agent, which takes on this one's label. The app delivers it. */
  public <T> Outcome<T> send(Grant receiver, T message) {
    return parts.flows().send(handle, receiver.handle, message);
  }

  /** Clears output to a recipient on a channel, if both may see all that the agent has. */
  public <T> Outcome<T> output(String channel, String recipient, T output) {
    return parts
        .flows()
        .output(handle, Objects.requireNonNull(channel), Objects.requireNonNull(recipient), output);
  }

  /** Ends this grant and its descendants, unless one of them has a duty open. */
  public Outcome<Grant> complete() {
    return parts.endings().complete(handle).map(ended -> this);
  }

  /**
   * Revokes this grant and every grant delegated from it. Once this returns, none of them is
   * admitted to another call, on any node that shares the journal. A call already running is not
   * interrupted, but its result is withheld.
   */
  public void revoke(String reason) {
    parts.endings().revoke(handle, Objects.requireNonNull(reason));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Grant that && handle.ref().equals(that.handle.ref());
  }

  @Override
  public int hashCode() {
    return handle.ref().hashCode();
  }

  @Override
  public String toString() {
    return "grant " + id() + " of " + agent();
  }

  static @Nullable Handle handleOf(@Nullable Grant grant) {
    return grant == null ? null : grant.handle;
  }

  static Guard.@Nullable Pass passOf(@Nullable Grant grant) {
    return grant == null ? null : grant.within;
  }

  /** Whether this is the other grant, or was delegated from it. */
  boolean isAtOrBelow(Grant other) {
    return parts.ledger() == other.parts.ledger()
        && (equals(other)
            || (task().equals(other.task())
                && chain().stream().anyMatch(hop -> hop.grant().equals(other.id()))));
  }
}
