package dev.darc.internal.check;

import dev.darc.condition.Condition;
import dev.darc.contract.Prohibition;
import dev.darc.contract.Rule;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.authority.Briefing;
import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks that run the app's conditions. An error is never taken for an answer. */
final class CallConditions {
  private CallConditions() {}

  static @Nullable Denial prohibitions(ProposedCall call) {
    List<Prohibition> rules = call.rules().prohibitions();
    for (int i = 0; i < rules.size(); i++) {
      Prohibition rule = rules.get(i);
      Condition when = rule.when();
      try {
        if (when == null || holds(when, call)) {
          String named = when == null ? rule.name() : Briefing.named(rule.name(), when);
          return new Denial(
              Reason.PROHIBITED,
              rule.name(),
              "this call of " + call.tool() + " is forbidden by " + named,
              "This call is forbidden by " + named + ". Do not try to get round it.");
        }
      } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
        return failure(rule.name(), e);
      }
    }
    return null;
  }

  static @Nullable Denial requirements(ProposedCall call) {
    List<Rule.Requirement> rules = call.rules().requirements();
    for (int i = 0; i < rules.size(); i++) {
      Rule.Requirement rule = rules.get(i);
      try {
        if (!holds(rule.condition(), call)) {
          String text =
              call.tool()
                  + " requires "
                  + Briefing.named(rule.name(), rule.condition())
                  + ", which does not hold";
          return new Denial(
              Reason.CONDITION_FAILED,
              rule.name(),
              text,
              text + ". Change the call so that it does, or say that this cannot be done.");
        }
      } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
        return failure(rule.name(), e);
      }
    }
    return null;
  }

  /** Only finds the answers. They count last, after the checks on the task's state. */
  static void noteApprovalRules(ProposedCall call) {
    List<Rule.Approval> rules = call.rules().approvals();
    if (!rules.isEmpty()) {
      call.asking = new ArrayList<>();
    }
    for (int i = 0; i < rules.size() && call.askingFailed == null; i++) {
      try {
        if (holds(rules.get(i).condition(), call)) {
          call.asking.add(rules.get(i));
        }
      } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
        call.askingFailed = failure(rules.get(i).name(), e);
      }
    }
  }

  static void keepInterrupt(Throwable caught) {
    if (caught instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean holds(Condition condition, ProposedCall call) throws Exception {
    return call.environment.conditions().codeOf(condition).holds(call);
  }

  private static Denial failure(String rule, Throwable cause) {
    keepInterrupt(cause);
    String why = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    return new Denial(
        Reason.CHECK_ERROR,
        rule,
        "the rule " + rule + " could not be checked: " + Words.oneLine(why),
        "The rule "
            + rule
            + " could not be checked. Make sure that every argument is present and of the right type, or say that this cannot be done now.");
  }
}
