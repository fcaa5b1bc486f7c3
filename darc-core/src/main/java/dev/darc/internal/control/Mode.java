package dev.darc.internal.control;

import dev.darc.internal.text.JsonWriter;

/** Whether refusals stop anything. */
public enum Mode {
  ENFORCING,
  SHADOW;

  /** Marks an event of a runtime that enforces nothing. */
  public void write(JsonWriter out) {
    if (this == SHADOW) {
      out.name("enforced").literal("false");
    }
  }
}
