package dev.darc.internal.taint;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.JsonWriter;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A label that only rises. It keeps a cause only if that raised it, so there are few. */
public record Taint(Label label, List<Cause> causes) {
  public static Taint none(Levels levels) {
    return new Taint(levels.lowest(), List.of());
  }

  public static Taint read(Field json, Levels levels) {
    Taint taint = none(levels);
    for (Field cause : json.items()) {
      taint = taint.join(Cause.read(cause, levels));
    }
    return taint;
  }

  public void write(JsonWriter out) {
    out.objects(causes, Cause::writeMembers);
  }

  public Taint join(Cause cause) {
    return label.covers(cause.label())
        ? this
        : new Taint(
            label.join(cause.label()), Stream.concat(causes.stream(), Stream.of(cause)).toList());
  }

  public Taint join(Taint other) {
    Taint both = this;
    for (Cause cause : other.causes) {
      both = both.join(cause);
    }
    return both;
  }

  /** The level and compartments, with their causes. */
  public Taint classification() {
    return new Taint(label.classification(), causes.stream().map(Cause::classification).toList());
  }

  /** A sentence that names the first cause of what is wrong with the label. */
  public String blame(Predicate<Label> isWrong) {
    return causes.stream()
        .filter(cause -> isWrong.test(cause.label()))
        .findFirst()
        .map(cause -> "It was raised to " + cause.label() + " by " + cause.origin())
        .orElse("");
  }
}
