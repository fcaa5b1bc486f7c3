package dev.darc.label;

import dev.darc.internal.text.Names;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How sensitive something is: a level, a set of compartments, and whether untrusted content has
 * influenced it. Labels form a lattice. Those of custom levels come from {@link Levels#label}.
 */
public final class Label {
  public static final Label PUBLIC = new Label("PUBLIC", 0);
  public static final Label INTERNAL = new Label("INTERNAL", 1);
  public static final Label CONFIDENTIAL = new Label("CONFIDENTIAL", 2);
  public static final Label RESTRICTED = new Label("RESTRICTED", 3);

  private final String level;
  private final int rank;
  private final SortedSet<String> compartments;
  private final boolean compartmented;
  private final boolean untrusted;

  Label(String level, int rank) {
    this(level, rank, Collections.emptySortedSet(), false);
  }

  private Label(String level, int rank, SortedSet<String> compartments, boolean untrusted) {
    this.level = level;
    this.rank = rank;
    this.compartments = compartments;
    this.untrusted = untrusted;
    compartmented = !compartments.isEmpty();
  }

  public String level() {
    return level;
  }

  public Set<String> compartments() {
    return Collections.unmodifiableSet(compartments);
  }

  public boolean isUntrusted() {
    return untrusted;
  }

  /** This label with more compartments. Their names are case-sensitive. */
  public Label in(String... more) {
    SortedSet<String> all = new TreeSet<>(compartments);
    for (String compartment : more) {
      all.add(Names.check("a compartment", compartment));
    }
    return new Label(level, rank, all, untrusted);
  }

  /** This label with the untrusted flag. */
  public Label untrusted() {
    return untrusted ? this : new Label(level, rank, compartments, true);
  }

  /** The level and compartments alone, which is all that a ceiling holds. */
  public Label classification() {
    return untrusted ? new Label(level, rank, compartments, false) : this;
  }

  /** Whether this level and these compartments are within the ceiling's. Trust is not compared. */
  public boolean fits(Label ceiling) {
    return rank <= ceiling.rank
        && (!compartmented || ceiling.compartments.containsAll(compartments));
  }

  /** Whether joining the other label would change nothing. */
  public boolean covers(Label other) {
    return other.fits(this) && (untrusted || !other.untrusted);
  }

  /** The lowest label that covers both. */
  public Label join(Label other) {
    if (covers(other)) {
      return this;
    }
    Label higher = rank >= other.rank ? this : other;
    SortedSet<String> both = new TreeSet<>(compartments);
    both.addAll(other.compartments);
    return new Label(higher.level, higher.rank, both, untrusted || other.untrusted);
  }

  /** The highest label that both cover. */
  public Label meet(Label other) {
    if (other.covers(this)) {
      return this;
    }
    Label lower = rank <= other.rank ? this : other;
    SortedSet<String> common = new TreeSet<>(compartments);
    common.retainAll(other.compartments);
    return new Label(lower.level, lower.rank, common, untrusted && other.untrusted);
  }

  /** The form that policy files use, which {@link Levels#read} reads. */
  public Json toJson() {
    if (compartments.isEmpty() && !untrusted) {
      return Json.of(level);
    }
    JsonObject.Builder json = JsonObject.builder().put("level", level);
    if (!compartments.isEmpty()) {
      json.put("compartments", JsonArray.of(compartments, Json::of));
    }
    if (untrusted) {
      json.put("untrusted", Json.of(true));
    }
    return json.build();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Label that
        && level.equals(that.level)
        && covers(that)
        && that.covers(this);
  }

  @Override
  public int hashCode() {
    return Objects.hash(level, compartments, untrusted);
  }

  @Override
  public String toString() {
    return level + (compartments.isEmpty() ? "" : compartments) + (untrusted ? " (untrusted)" : "");
  }

  int rank() {
    return rank;
  }
}
