package dev.darc.internal.task;

import dev.darc.decision.Hop;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.Quota;
import dev.darc.label.Label;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One grant in a task's tree. Most grants stay idle, so its collections start out shared and empty.
 */
public final class Node {
  final int index;
  final @Nullable Node parent;
  final Agent agent;
  final Issue issue;
  Ending ending = Ending.NONE;
  String endReason = "";
  Map<String, Account> accounts = Map.of();
  Map<String, CallCount> counts = Map.of();
  private List<Node> children = List.of();
  private List<OpenDuty> duties = List.of();
  private Map<Long, OpenTicket> tickets = Map.of();

  public Node(int index, @Nullable Node parent, Agent agent, Issue issue) {
    this.index = index;
    this.parent = parent;
    this.agent = agent;
    this.issue = issue;
  }

  public int index() {
    return index;
  }

  public @Nullable Node parent() {
    return parent;
  }

  public Agent agent() {
    return agent;
  }

  public Issue issue() {
    return issue;
  }

  public Authority authority() {
    return issue.authority();
  }

  public Label label() {
    return agent.taint.label();
  }

  public Ending ending() {
    return ending;
  }

  public String endReason() {
    return endReason;
  }

  /** Whether it has not been ended. It may have expired. */
  public boolean isLive() {
    return ending == Ending.NONE;
  }

  public boolean standsAt(Instant now) {
    return isLive() && now.isBefore(issue.expires());
  }

  /** The grant on this one's chain at a depth, which may be this one. */
  public Node ancestor(int depth) {
    Node node = this;
    while (node.authority().depth() > depth) {
      node = Objects.requireNonNull(node.parent);
    }
    return node;
  }

  /** This grant and its ancestors, root first. */
  public List<Node> chain() {
    Node[] chain = new Node[authority().depth() + 1];
    for (Node node = this; node != null; node = node.parent) {
      chain[node.authority().depth()] = node;
    }
    return List.of(chain);
  }

  /** This grant and its descendants, without those that fail the test and all beneath them. */
  public List<Node> subtree(Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    if (test.test(this)) {
      found.add(this);
    }
    for (int i = 0; i < found.size(); i++) {
      found.get(i).children.stream().filter(test).forEach(found::add);
    }
    return found;
  }

  /** This grant's account on an axis, linked to its ancestors'. */
  public Account account(String axis) {
    Account account = accounts.get(axis);
    if (account == null) {
      for (Node node : chain()) {
        if (node.accounts.isEmpty()) {
          node.accounts = new HashMap<>(2);
        }
        Account above = account;
        account = node.accounts.computeIfAbsent(axis, unused -> new Account(node, axis, above));
      }
    }
    return Objects.requireNonNull(account);
  }

  public Hop hop(String task) {
    String above = parent == null ? null : new Ref(task, parent.index).toString();
    return new Hop(
        task,
        new Ref(task, index).toString(),
        above,
        agent.name,
        issue.time(),
        issue.label(),
        authority().contract());
  }

  /** What this grant could spend now. */
  public BigDecimal remaining(String axis) {
    return account(axis).tightest().left().max(BigDecimal.ZERO);
  }

  /** The count that a call limit on this chain is held against. */
  public CallCount count(Quota quota) {
    return ancestor(quota.depth()).count(quota.key());
  }

  CallCount count(String key) {
    if (counts.isEmpty()) {
      counts = new HashMap<>(2);
    }
    return counts.computeIfAbsent(key, unused -> new CallCount());
  }

  /** The open duties that belong to this grant. */
  public List<OpenDuty> duties() {
    return duties;
  }

  public Collection<OpenTicket> tickets() {
    return tickets.values();
  }

  public @Nullable OpenTicket ticket(long id) {
    return tickets.get(id);
  }

  void attach() {
    agent.grants.add(this);
    agent.fewestRevokingDenials =
        Math.min(agent.fewestRevokingDenials, authority().revokingDenials());
    if (parent != null) {
      // Only shadow mode lets a grant that has ended delegate.
      ending = parent.ending;
      endReason = parent.endReason;
      if (parent.children.isEmpty()) {
        parent.children = new ArrayList<>(1);
      }
      parent.children.add(this);
    }
  }

  void end(Ending how, String reason) {
    for (Node node : subtree(each -> each.ending.compareTo(how) < 0)) {
      node.ending = how;
      node.endReason = reason;
    }
  }

  void add(OpenDuty duty) {
    if (duties.isEmpty()) {
      duties = new ArrayList<>(1);
    }
    duties.add(duty);
  }

  void add(OpenTicket ticket) {
    if (tickets.isEmpty()) {
      tickets = new LinkedHashMap<>(2);
    }
    tickets.put(ticket.id(), ticket);
  }

  void remove(OpenDuty duty) {
    duties.remove(duty);
  }

  void remove(OpenTicket ticket) {
    tickets.remove(ticket.id());
  }
}
