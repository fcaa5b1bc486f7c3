package dev.darc.label;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.internal.format.Field;
import dev.darc.internal.text.Names;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classification levels of one runtime, lowest first. Names are case-insensitive. */
public final class Levels {
  /** {@code PUBLIC < INTERNAL < CONFIDENTIAL < RESTRICTED}. */
  public static final Levels DEFAULT =
      new Levels(List.of(Label.PUBLIC, Label.INTERNAL, Label.CONFIDENTIAL, Label.RESTRICTED));

  private final List<Label> labels;

  private Levels(List<Label> labels) {
    this.labels = List.copyOf(labels);
  }

  public static Levels of(String... lowestFirst) {
    if (lowestFirst.length == 0) {
      throw new IllegalArgumentException("there must be at least one level");
    }
    List<Label> labels = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : lowestFirst) {
      String level = Names.check("a level", name).toUpperCase(Locale.ROOT);
      if (!seen.add(level)) {
        throw new IllegalArgumentException("the level " + Words.quote(name) + " is listed twice");
      }
      labels.add(new Label(level, labels.size()));
    }
    return new Levels(labels);
  }

  public List<String> names() {
    return labels.stream().map(Label::level).toList();
  }

  public Label lowest() {
    return labels.get(0);
  }

  /** The label of a level, with no compartments. */
  public Label label(String level) {
    String wanted = level.toUpperCase(Locale.ROOT);
    for (Label label : labels) {
      if (label.level().equals(wanted)) {
        return label;
      }
    }
    throw new IllegalArgumentException(
        Words.quote(level) + " is not a declared level. " + Words.suggest(level, names()));
  }

  /** The same label among these levels, wherever it was made. Its level must be one of them. */
  @CanIgnoreReturnValue
  public Label adopt(Label label) {
    if (label.rank() < labels.size() && labels.get(label.rank()).level().equals(label.level())) {
      return label;
    }
    return read(label.toJson());
  }

  /**
   * Reads {@code "CONFIDENTIAL"} or {@code {"level": "CONFIDENTIAL", "compartments": ["hr"]}}.
   *
   * @throws JsonException if the value is neither, or the level is not one of these
   */
  public Label read(Json json) {
    Field field = Field.root(json);
    if (json.kind() != Json.Kind.OBJECT) {
      return field.string(this::label);
    }
    field.only("level", "compartments", "untrusted");
    List<String> compartments = field.find("compartments").map(Field::strings).orElse(List.of());
    Label level = field.get("level").string(this::label);
    Label label = field.attempt(() -> level.in(compartments.toArray(String[]::new)));
    return field.flag("untrusted") ? label.untrusted() : label;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Levels that && labels.equals(that.labels);
  }

  @Override
  public int hashCode() {
    return labels.hashCode();
  }

  @Override
  public String toString() {
    return String.join(" < ", names());
  }
}
