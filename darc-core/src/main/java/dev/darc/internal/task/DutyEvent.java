package dev.darc.internal.task;

import dev.darc.contract.Obligation;
import dev.darc.internal.format.Field;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A duty was triggered, met or breached.
 *
 * @param grant the grant that the duty belongs to
 */
public record DutyEvent(Node grant, Obligation.Duty duty, String type) implements TaskEvent {
  public static final String OPENED = "duty-opened";
  public static final String MET = "duty-met";
  public static final String BREACHED = "duty-breached";

  public static DutyEvent of(OpenDuty open, String type) {
    return new DutyEvent(open.owner(), open.duty(), type);
  }

  static DutyEvent read(Node grant, String type, Field json) {
    return new DutyEvent(
        grant,
        new Obligation.Duty(
            json.get("rule").string(), json.get("after").string(), json.get("call").string()),
        type);
  }

  @Override
  public void writeDetails(JsonWriter out) {
    out.name("rule")
        .value(duty.name())
        .name("after")
        .value(duty.after())
        .name("call")
        .value(duty.call());
  }

  @Override
  public void change(Task task, long position, Instant time) {
    OpenDuty open = open();
    if (open != null) {
      task.remove(open);
    }
    if (type.equals(OPENED)) {
      task.add(new OpenDuty(position, grant, duty));
    } else if (type.equals(BREACHED) && !grant.breached.contains(duty)) {
      grant.breached = Stream.concat(grant.breached.stream(), Stream.of(duty)).toList();
    }
  }

  @Override
  public int opens() {
    return (type.equals(OPENED) ? 1 : 0) - (open() == null ? 0 : 1);
  }

  private @Nullable OpenDuty open() {
    return grant.duties().stream()
        .filter(open -> open.duty().equals(duty))
        .findFirst()
        .orElse(null);
  }
}
