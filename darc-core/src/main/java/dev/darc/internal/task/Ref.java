package dev.darc.internal.task;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The id of a grant: {@code TASK.N}. A ticket or a call of it is {@code TASK.N.POSITION}. */
public record Ref(String task, int grant) {
  private static final Pattern ID =
      Pattern.compile("([A-Za-z0-9]{1,40})\\.([0-9]{1,9})(?:\\.([0-9]{1,18}))?");

  /** A ticket or a call. */
  public record Item(Ref ref, long position) {}

  public static Optional<Ref> parse(String id) {
    return match(id).filter(parts -> parts.group(3) == null).map(Ref::of);
  }

  public static Optional<Item> parseItem(String id) {
    return match(id)
        .filter(parts -> parts.group(3) != null)
        .map(parts -> new Item(of(parts), Long.parseLong(parts.group(3))));
  }

  public String item(long position) {
    return this + "." + position;
  }

  @Override
  public String toString() {
    return task + "." + grant;
  }

  private static Optional<Matcher> match(String id) {
    return Optional.of(ID.matcher(id.strip())).filter(Matcher::matches);
  }

  private static Ref of(Matcher parts) {
    return new Ref(parts.group(1), Integer.parseInt(parts.group(2)));
  }
}
