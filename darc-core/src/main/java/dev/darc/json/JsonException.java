package dev.darc.json;

import org.jspecify.annotations.Nullable;

/** Text that is not the JSON it must be, or a value of the wrong shape. */
public final class JsonException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String at;

  public JsonException(String message) {
    this(Pointer.ROOT, message, null);
  }

  public JsonException(Pointer at, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.at = at.toString();
  }

  /** Where in the value the fault is. */
  public Pointer at() {
    return Pointer.parse(at);
  }
}
