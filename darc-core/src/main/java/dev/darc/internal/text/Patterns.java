package dev.darc.internal.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/**
 * Compiles RE2 patterns, which may come from an agent that delegates. Matching is linear, but RE2/J
 * writes out every repeat, so a short pattern such as {@code ((a{999}){999}){999}} would fill the
 * heap.
 */
public final class Patterns {
  private static final int LARGEST = 20_000;
  private static final int DEEPEST = 100;

  /** What leaves the part before it open to a further repeat. */
  private static final String INERT = "[*+?]|\\(\\?[imsU-]*+\\)|\\\\Q\\\\E";

  /** A quotation, an escape, a class, a counted repeat, or any other character. */
  private static final java.util.regex.Pattern PART =
      java.util.regex.Pattern.compile(
          "(?s)"
              + INERT
              + "|\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{[^}]*+}|\\\\.|\\[\\^?+]?+(?:\\[:\\^?[a-z]++:]|\\\\.|[^]])*+]|\\{(\\d{1,4})(?:,(\\d{0,4}))?}|.");

  private Patterns() {}

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException if it is not RE2, or is too large
   */
  public static Pattern compile(String pattern) {
    if (pattern.length() > LARGEST || !isSmall(pattern)) {
      throw new IllegalArgumentException(
          "%s is past the limit of %d parts with its repeats written out, or of %d nested groups"
              .formatted(Words.quote(pattern), LARGEST, DEEPEST));
    }
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          Words.quote(pattern)
              + " is not an RE2 pattern ("
              + e.getDescription()
              + "). RE2 has no look-around and no back-references",
          e);
    }
  }

  private static boolean isSmall(String pattern) {
    Deque<Long> beforeGroups = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    for (Matcher part = PART.matcher(pattern);
        part.find() && size <= LARGEST && beforeGroups.size() <= DEEPEST; ) {
      if (part.group(1) != null) {
        String most =
            part.group(2) == null || part.group(2).isEmpty() ? part.group(1) : part.group(2);
        long repeated = last * Math.max(1, Long.parseLong(most));
        size += repeated - last;
        last = repeated;
      } else if (part.group().matches(INERT)) {
        size++;
      } else if (part.group().equals("(")) {
        beforeGroups.push(size++);
      } else if (part.group().equals(")") && !beforeGroups.isEmpty()) {
        last = size - beforeGroups.pop();
      } else {
        last = part.group().startsWith("\\Q") ? part.group().length() : 1;
        size += last;
      }
    }
    return size <= LARGEST && beforeGroups.size() <= DEEPEST;
  }
}
