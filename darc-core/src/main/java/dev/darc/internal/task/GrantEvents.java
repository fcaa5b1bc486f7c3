package dev.darc.internal.task;

import dev.darc.internal.format.Times;
import dev.darc.internal.taint.Cause;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;

/** What can happen to a grant after it is issued. */
public final class GrantEvents {
  private GrantEvents() {}

  /** The grant and all its descendants ended. */
  public record Ended(Node grant, Ending how, String reason) implements TaskEvent {
    @Override
    public String type() {
      return switch (how) {
        case COMPLETED -> "grant-completed";
        case RESET -> "grant-reset";
        case REVOKED -> "grant-revoked";
        case NONE -> throw new IllegalStateException("a grant cannot end in no way");
      };
    }

    @Override
    public void writeDetails(JsonWriter out) {
      out.name("reason").value(reason);
    }

    @Override
    public void change(Task task, long position, Instant time) {
      grant.end(how, reason, time);
    }

    @Override
    public Instant liveUntil(Instant before, Instant time) {
      // A token's task is remembered until it expires, or presenting the token would start it
      // again.
      return grant.parent == null && grant.issue.token() == null
          ? Times.earlier(before, time)
          : before;
    }
  }

  /** The grant's agent cannot be delegated to again in the task. */
  public record AgentBarred(Node grant) implements TaskEvent {
    @Override
    public String type() {
      return "agent-barred";
    }

    @Override
    public void writeDetails(JsonWriter out) {}

    @Override
    public void change(Task task, long position, Instant time) {
      grant.agent.barred = true;
    }
  }

  /** The task's grants were checked against the runtime's revocations up to an epoch. */
  public record EpochMet(Node grant, long epoch) implements TaskEvent {
    @Override
    public String type() {
      return "epoch-met";
    }

    @Override
    public void writeDetails(JsonWriter out) {
      out.name("epoch").value(epoch);
    }

    @Override
    public void change(Task task, long position, Instant time) {
      task.epoch = epoch;
    }
  }

  /** The grant's label rose, and with it those that {@link Spread} reaches. */
  public record LabelRaised(Node grant, Cause cause) implements TaskEvent {
    @Override
    public String type() {
      return "label-raised";
    }

    @Override
    public void writeDetails(JsonWriter out) {
      cause.writeMembers(out);
    }

    @Override
    public void change(Task task, long position, Instant time) {
      Spread.of(grant, cause).forEach((agent, taint) -> agent.taint = taint);
    }
  }
}
