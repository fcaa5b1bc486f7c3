package dev.darc.contract;

import dev.darc.condition.Condition;
import dev.darc.internal.text.Durations;
import dev.darc.internal.text.Names;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A restriction on an allowed tool. Every rule carries over to every descendant, whose own rules
 * are added to it. Import these factories statically:
 *
 * <pre>{@code
 * .allow("pay", arg("amount").atMost(300), after("verify_identity"), maxCalls(3))
 * }</pre>
 */
public sealed interface Rule
    permits Limit, Rule.Requirement, Rule.Prerequisite, Rule.CallLimit, Rule.Approval {

  /** Starts a limit on an argument or, inside {@link Limit#fields}, on a member of one. */
  static Limit arg(String name) {
    return Limit.on(name);
  }

  /** Starts a limit for {@link Limit#each}. */
  static Limit item() {
    return Limit.on("");
  }

  /** The call is refused unless the code says yes. See {@link Condition} for what a name means. */
  static Requirement require(String name, Condition.Check check) {
    return require(name, Condition.of(name, check));
  }

  static Requirement require(String name, Condition condition) {
    return new Requirement(name, condition);
  }

  /** The call is refused until each of these tools has succeeded in the task. */
  static Prerequisite after(String... tools) {
    return new Prerequisite(List.of(tools));
  }

  /** The grant and its descendants may make this many calls of the tool between them. */
  static CallLimit maxCalls(int calls) {
    return new CallLimit(calls, null);
  }

  /** The call waits for a person's approval when the code says yes. */
  static Approval askWhen(String name, Condition.Check check) {
    return askWhen(name, Condition.of(name, check));
  }

  static Approval askWhen(String name, Condition condition) {
    return new Approval(name, condition, 1);
  }

  /** A condition that every call must meet. */
  record Requirement(String name, Condition condition) implements Rule {
    public Requirement {
      Names.check("a condition", name);
    }
  }

  /** Tools that must have succeeded first. */
  record Prerequisite(List<String> tools) implements Rule {
    public Prerequisite {
      tools = List.copyOf(tools);
      tools.forEach(tool -> Names.check("a tool", tool));
    }
  }

  /** A number of calls, in all or in any window of a length. */
  record CallLimit(int calls, @Nullable Duration window) implements Rule {
    public CallLimit {
      if (calls < 0) {
        throw new IllegalArgumentException("a number of calls cannot be negative");
      }
      if (window != null) {
        Durations.check("the window of a call limit", window);
      }
    }

    /** The same number of calls in any window of this length. */
    public CallLimit per(Duration length) {
      return new CallLimit(calls, length);
    }
  }

  /** When to ask, and how many different people must approve. */
  record Approval(String name, Condition condition, int quorum) implements Rule {
    public Approval {
      Names.check("an approval rule", name);
      if (quorum < 1) {
        throw new IllegalArgumentException("a quorum needs at least 1 approver");
      }
    }

    public Approval approvers(int count) {
      return new Approval(name, condition, count);
    }
  }
}
