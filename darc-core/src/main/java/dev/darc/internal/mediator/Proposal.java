package dev.darc.internal.mediator;

import dev.darc.decision.Denial;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.Replacement;
import dev.darc.internal.format.Times;
import dev.darc.internal.mediator.Identities.Identity;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.task.Issue;
import dev.darc.label.Label;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A grant that is asked for, compiled and identified, and not yet decided.
 *
 * @param escalation why its contract asks for too much, if it does
 * @param carried what a token's link says of it
 */
public record Proposal(
    String agent,
    Authority authority,
    List<Replacement> replacements,
    @Nullable Denial escalation,
    Identity identity,
    Issue.Link link,
    @Nullable Carried carried) {

  private static final Duration ROOT_LIFETIME = Duration.ofHours(1);

  /** What comes with a grant from another process, or from the grant that it replaces. */
  public record Carried(Issue.@Nullable Token token, Instant expires, Taint taint) {}

  public Proposal carrying(Carried token) {
    return new Proposal(agent, authority, replacements, escalation, identity, link, token);
  }

  /** The facts of the grant, if it is issued now beneath a parent that expires then. */
  Issue issue(Instant now, @Nullable Instant parentExpires, Label label) {
    Instant expires = authority.contract().lifetime().map(now::plus).orElse(parentExpires);
    if (carried != null) {
      expires = expires == null ? carried.expires : Times.earlier(expires, carried.expires);
    }
    if (expires == null) {
      expires = now.plus(ROOT_LIFETIME);
    }
    expires = identity.cut(parentExpires == null ? expires : Times.earlier(expires, parentExpires));
    return new Issue(
        authority, replacements, now, expires, label, link, carried == null ? null : carried.token);
  }

  /** What it has seen already, joined to what it inherits. */
  Taint join(Taint inherited) {
    return carried == null ? inherited : inherited.join(carried.taint);
  }
}
