package dev.darc.incident;

import dev.darc.internal.format.Times;
import dev.darc.internal.text.Names;
import dev.darc.journal.StreamStatus;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;

/** What is no longer trusted. Immutable: each method returns a changed copy. */
public final class Compromise {
  /** What can be compromised. */
  public enum Kind {
    GRANT,
    AGENT,
    TOOL,
    /** One version of a key. */
    ITEM,
    /** Every version of the key that an item belongs to. */
    KEY
  }

  private final Kind kind;
  private final String name;
  private final Instant since;
  private final boolean minimal;

  private Compromise(Kind kind, String name, Instant since, boolean minimal) {
    this.kind = kind;
    this.name = name;
    this.since = since;
    this.minimal = minimal;
  }

  public static Compromise of(Kind kind, String name) {
    return new Compromise(
        Objects.requireNonNull(kind),
        Names.check("what is compromised", name),
        Instant.EPOCH,
        false);
  }

  public static Compromise ofGrant(String id) {
    return of(Kind.GRANT, id);
  }

  /** All of an agent's grants. It gets no new one until it is reinstated. */
  public static Compromise ofAgent(String name) {
    return of(Kind.AGENT, name);
  }

  /** All that a tool returned. It is refused to everyone until it is reinstated. */
  public static Compromise ofTool(String name) {
    return of(Kind.TOOL, name);
  }

  public static Compromise ofItem(String id) {
    return of(Kind.ITEM, id);
  }

  /** Trusts what happened before an instant. */
  public Compromise since(Instant time) {
    return new Compromise(
        kind,
        name,
        Times.truncate(Times.earlier(Times.later(time, Instant.EPOCH), StreamStatus.FOREVER)),
        minimal);
  }

  /**
   * Spares a value that a clean chain also wrote under the same key, and the work of a confined
   * step that read nothing contaminated. By default, any contaminated input contaminates the
   * output.
   */
  public Compromise minimal() {
    return new Compromise(kind, name, since, true);
  }

  public Kind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  /** The first instant that is not trusted. */
  public Instant start() {
    return since;
  }

  public boolean isMinimal() {
    return minimal;
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT)
        + " "
        + name
        + (since.equals(Instant.EPOCH) ? "" : " since " + since);
  }
}
