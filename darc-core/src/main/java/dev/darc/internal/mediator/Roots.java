package dev.darc.internal.mediator;

import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.ContractCompiler;
import dev.darc.internal.control.Control;
import dev.darc.internal.control.Mode;
import dev.darc.internal.conversation.Chat;
import dev.darc.internal.conversation.ChatEvent;
import dev.darc.internal.flow.FlowChecks;
import dev.darc.internal.format.Times;
import dev.darc.internal.ledger.Denials;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.ledger.TaskStreams;
import dev.darc.internal.ledger.Turn;
import dev.darc.internal.stream.Randomness;
import dev.darc.internal.stream.Stream;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.task.Agent;
import dev.darc.internal.task.GrantEvents;
import dev.darc.internal.task.GrantIssued;
import dev.darc.internal.task.Issue;
import dev.darc.internal.task.Node;
import dev.darc.internal.task.Ref;
import dev.darc.internal.task.Task;
import dev.darc.internal.text.Names;
import dev.darc.journal.JournalException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts tasks. In a conversation, it hands back the running task of the same agent and contract.
 */
public final class Roots {
  private static final Duration DEFAULT_LIFETIME = Duration.ofHours(1);

  private final Ledger ledger;
  private final ContractCompiler compiler;
  private final Abandoned abandoned;

  private record Request(
      Task.Origin origin, @Nullable Stream<Chat> conversation, String agent, Authority authority) {}

  /** What one transaction found: an objection, and either a running task to try or a new grant. */
  private record Attempt(
      @Nullable Denial denial, @Nullable String running, @Nullable Handle granted) {}

  public Roots(Ledger ledger, ContractCompiler compiler) {
    this.ledger = ledger;
    this.compiler = compiler;
    abandoned = new Abandoned(ledger);
  }

  public Outcome<Handle> grant(
      String principal, @Nullable String conversation, String agent, Contract contract) {
    Names.check("an agent", agent);
    Authority authority = compiler.root(contract);
    String slot =
        conversation == null
            ? ""
            : new Tag("slot", List.of(agent, contract.toString()))
                .digest(ledger.streams().journal().key());
    Request request =
        new Request(
            new Task.Origin(principal, conversation, slot),
            conversation == null ? null : ledger.conversation(conversation),
            agent,
            authority);
    try {
      abandoned.sweepIfDue();
      return grant(request);
    } catch (JournalException e) {
      return new Outcome.Denied<>(Denials.unavailable(e));
    }
  }

  /** A grant of this principal, by its id. */
  public Outcome<Handle> resume(String principal, String id) {
    try {
      Handle handle =
          Ref.parse(id)
              .flatMap(ledger::find)
              .filter(found -> found.principal().equals(principal))
              .orElse(null);
      if (handle == null) {
        ledger.stopsStray("resume", Denials.NO_GRANT, out -> {});
        return new Outcome.Denied<>(Denials.NO_GRANT);
      }
      return ledger.decide(
          handle,
          (turn, grant) -> {
            Denial denial = Denials.standing(grant, turn.now());
            return denial != null && turn.stops("resume", grant, denial, out -> {})
                ? new Outcome.Denied<>(denial)
                : new Outcome.Allowed<>(handle);
          });
    } catch (JournalException e) {
      return new Outcome.Denied<>(Denials.unavailable(e));
    }
  }

  private Outcome<Handle> grant(Request request) {
    String over = "";
    while (true) {
      TaskStreams task = ledger.begin(Randomness.id(), request.conversation);
      String knownOver = over;
      Attempt attempt =
          ledger.streams().transact(tx -> attempt(ledger.turn(tx, task), task, request, knownOver));
      Denial denial = attempt.denial;
      if (denial != null
          && ledger.stopsStray(
              "grant",
              denial,
              out ->
                  out.name("agent")
                      .value(request.agent)
                      .name("contract")
                      .value(request.authority.contract().name()))) {
        return new Outcome.Denied<>(denial);
      }
      if (attempt.granted != null) {
        ledger.keep(task);
        return new Outcome.Allowed<>(attempt.granted);
      }
      over = Objects.requireNonNull(attempt.running);
      Optional<Handle> running = rootIfStanding(over);
      if (running.isPresent()) {
        return new Outcome.Allowed<>(running.get());
      }
    }
  }

  private Attempt attempt(Turn turn, TaskStreams task, Request request, String knownOver) {
    Chat chat = turn.conversation();
    Denial denial = objection(request, turn.control(), chat);
    if (denial != null && turn.mode() == Mode.ENFORCING) {
      return new Attempt(denial, null, null);
    }
    Chat.Root running = chat == null ? null : chat.roots().get(request.origin.slot());
    if (running != null && !running.task().equals(knownOver)) {
      return new Attempt(denial, running.task(), null);
    }
    Taint none = Taint.none(ledger.levels());
    Taint taint = chat == null ? none : chat.taint();
    Instant expires =
        Times.truncate(
            turn.now().plus(request.authority.contract().lifetime().orElse(DEFAULT_LIFETIME)));
    Node root =
        new Node(
            0,
            null,
            new Agent(request.agent, none),
            new Issue(request.authority, List.of(), turn.now(), expires, taint.label(), false));
    turn.record(new GrantIssued(root, request.origin, turn.control().epoch(), turn.mode()));
    taint.causes().forEach(cause -> turn.record(new GrantEvents.LabelRaised(root, cause)));
    turn.record(
        new ChatEvent.TaskStarted(
            request.origin.principal(),
            request.origin.slot(),
            new Chat.Root(turn.task().id(), expires)));
    return new Attempt(
        denial, null, Handle.of(ledger, task, turn.task().id(), request.origin.principal(), root));
  }

  private static @Nullable Denial objection(Request request, Control control, @Nullable Chat chat) {
    if (control.bars(Control.Subject.agent(request.agent))) {
      return Delegation.barred(request.agent, "across all tasks");
    }
    if (chat == null) {
      return null;
    }
    return chat.barred().contains(request.agent)
        ? Delegation.barred(request.agent, "in this conversation, for its denials")
        : FlowChecks.ceiling(
            "the conversation's label", chat.taint(), request.agent, request.authority.ceiling());
  }

  private Optional<Handle> rootIfStanding(String id) {
    return ledger
        .load(Task.PREFIX + id)
        .flatMap(
            task ->
                ledger.run(
                    task,
                    turn ->
                        Optional.of(turn.task().root())
                            .filter(root -> root.standsAt(turn.now()))
                            .map(root -> ledger.handle(task, turn, root)),
                    forgotten -> Optional.empty()));
  }
}
