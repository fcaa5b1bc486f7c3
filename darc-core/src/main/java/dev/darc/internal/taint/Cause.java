package dev.darc.internal.taint;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.JsonWriter;
import dev.darc.label.Label;
import dev.darc.label.Levels;

/**
 * One reason for a label. It travels with the label, through delegation, messages and
 * conversations.
 *
 * @param origin the call or input that brought the label in, in words
 */
public record Cause(Label label, String origin) {
  public static Cause read(Field json, Levels levels) {
    return new Cause(levels.read(json.get("label").json()), json.get("origin").string());
  }

  public void writeMembers(JsonWriter out) {
    out.name("label").raw(label.toJson().toBytes()).name("origin").value(origin);
  }

  /** The same cause, without the untrusted flag. */
  public Cause classification() {
    return new Cause(label.classification(), origin);
  }
}
