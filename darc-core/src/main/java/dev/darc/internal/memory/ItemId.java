package dev.darc.internal.memory;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a version: {@code mDIGEST.POSITION}. It reveals neither the principal nor the key. */
public record ItemId(String stream, long position) {
  private static final Pattern TEXT = Pattern.compile("m([A-Za-z0-9_-]{22})\\.([0-9]{1,18})");

  public static Optional<ItemId> parse(String text) {
    return Optional.of(TEXT.matcher(text.strip()))
        .filter(Matcher::matches)
        .map(parts -> new ItemId(Key.PREFIX + parts.group(1), Long.parseLong(parts.group(2))));
  }

  @Override
  public String toString() {
    return "m" + stream.substring(Key.PREFIX.length()) + "." + position;
  }
}
