package dev.darc.contract;

import dev.darc.internal.text.Names;
import java.util.Objects;
import java.util.Optional;

/** Something that an agent must do. */
public sealed interface Obligation {
  String name();

  /**
   * Once {@code after} has succeeded, {@code call} must succeed before the grant that declares this
   * can complete. One later call closes the duty, however many opened it.
   */
  record Duty(String name, String after, String call) implements Obligation {
    public Duty {
      Names.check("an obligation", name);
      Names.check("a tool", after);
      Names.check("a tool", call);
      if (after.equals(call)) {
        throw new IllegalArgumentException(
            "the duty " + name + " could never be closed: each call would open it again");
      }
    }
  }

  /**
   * Words that reach every descendant's briefing verbatim. No deterministic check enforces them.
   */
  record Prose(String name, String text) implements Obligation {
    public Prose {
      Names.check("an obligation", name);
      Objects.requireNonNull(text);
    }
  }

  /** A way, registered by the app, in which a child may replace an inherited obligation. */
  @FunctionalInterface
  interface Transformation {
    /** What replaces the obligation, or nothing if this does not apply to it. */
    Optional<Obligation> apply(Obligation inherited);
  }
}
