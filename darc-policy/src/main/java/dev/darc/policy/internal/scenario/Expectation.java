package dev.darc.policy.internal.scenario;

import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.internal.format.Field;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a step must come to.
 *
 * @param reason null if the step must be allowed
 * @param rule null if any rule may be blamed
 * @param value what an allowed step must give; a Java null if anything will do
 */
record Expectation(@Nullable Reason reason, @Nullable String rule, @Nullable Json value) {
  private static final String ALLOW = "ALLOW";

  static Expectation read(Field step, StepKind kind) {
    Reason reason =
        step.find("expect").flatMap(field -> field.string(Expectation::reasonNamed)).orElse(null);
    if (reason == null && step.has("rule")) {
      throw step.get("rule")
          .error(
              "an allowed step blames no rule. Add \"expect\" with a reason, or remove \"rule\"");
    }
    return new Expectation(
        reason,
        step.find("rule").map(Field::string).orElse(null),
        Optional.ofNullable(kind.resultKey()).flatMap(step::find).map(Field::json).orElse(null));
  }

  boolean isMetBy(Outcome<?> outcome) {
    if (reason == null) {
      return outcome.isAllowed() && (value == null || value.equals(outcome.orElseThrow()));
    }
    return outcome
        .denial()
        .filter(denial -> denial.reason() == reason)
        .filter(denial -> rule == null || rule.equals(denial.rule()) || askedToo(outcome))
        .isPresent();
  }

  @Override
  public String toString() {
    if (reason != null) {
      return spell(reason, Objects.requireNonNullElse(rule, ""));
    }
    return value == null ? ALLOW : theValue(value);
  }

  /** An outcome in the words of an expectation. */
  String spell(Outcome<?> outcome) {
    if (reason == null && value != null && outcome.isAllowed()) {
      return theValue(outcome.orElseThrow());
    }
    return outcome.isAllowed()
        ? ALLOW
        : outcome.denial().map(denial -> spell(denial.reason(), denial.rule())).orElse("no result");
  }

  private static String spell(Reason reason, String rule) {
    return rule.isEmpty() ? reason.name() : reason + " (rule " + Words.quote(rule) + ")";
  }

  private static String theValue(@Nullable Object value) {
    return "the value " + Words.cut(String.valueOf(value));
  }

  /** Several rules may ask for one approval. */
  private boolean askedToo(Outcome<?> outcome) {
    return outcome instanceof Outcome.AwaitingApproval<?> waiting
        && waiting.ticket().rules().contains(rule);
  }

  private static Optional<Reason> reasonNamed(String text) {
    String name = text.toUpperCase(Locale.ROOT);
    List<String> known =
        Stream.concat(Stream.of(ALLOW), Stream.of(Reason.values()).map(Reason::name)).toList();
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          Words.quote(text) + " is neither ALLOW nor a reason. " + Words.suggest(text, known));
    }
    return name.equals(ALLOW) ? Optional.empty() : Optional.of(Reason.valueOf(name));
  }
}
