package dev.darc.policy.internal.scenario;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.Durations;
import java.time.Duration;

/** The steps in which something happens to a grant: an approval, a message, a signal or time. */
final class EventSteps {
  private EventSteps() {}

  static Action approve(Field subject, Field step, Script script) {
    String name = script.grant(subject);
    String approver = Script.name("an approver", step.get("by"));
    return stage -> stage.with(name, grant -> stage.approve(grant, approver));
  }

  static Action message(Field subject, Field step, Script script) {
    String to = script.grant(subject);
    String by = script.grant(step.get("by"));
    return stage ->
        stage.with(by, sender -> stage.with(to, receiver -> sender.send(receiver, "a message")));
  }

  static Action signal(Field subject, Field step, Script script) {
    String signal = Script.name("a signal", subject);
    String principal = Script.principal(step);
    return stage -> {
      stage.darc().principal(principal).signal(signal);
      return Stage.DONE;
    };
  }

  static Action advance(Field subject, Field step, Script script) {
    Duration duration = subject.duration();
    if (!duration.isZero()) {
      subject.attempt(() -> Durations.check("an advance", duration));
    }
    return stage -> {
      stage.advance(duration);
      return Stage.DONE;
    };
  }
}
