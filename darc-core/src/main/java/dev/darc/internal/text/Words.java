package dev.darc.internal.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** The phrases that errors, denials and briefings share. */
public final class Words {
  private static final int LONGEST_QUOTE = 256;
  private static final int LONGEST_LINE = 1000;
  private static final int LONGEST_LIST = 30;

  private Words() {}

  /**
   * Quotes text from outside, escaped and cut short, so that it cannot pose as part of a message.
   */
  public static String quote(String text) {
    return new JsonWriter().value(cut(text)).toString();
  }

  /**
   * Text from elsewhere, such as an exception's message, with nothing that could start a new log
   * line.
   */
  public static String oneLine(String text) {
    String shown = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text;
    return shown.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
  }

  public static String cut(String text) {
    return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
  }

  /** Lists the first few items, or says "none". */
  public static String list(Collection<?> items) {
    if (items.isEmpty()) {
      return "none";
    }
    String shown = items.stream().limit(LONGEST_LIST).map(String::valueOf).collect(joining(", "));
    int more = items.size() - LONGEST_LIST;
    return more > 0 ? shown + " and " + more + " more" : shown;
  }

  public static String amount(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** A sentence that offers the nearest valid name, or lists them when none is near. */
  public static String suggest(String wrong, Collection<String> valid) {
    return valid.stream()
        .filter(name -> Math.abs(name.length() - wrong.length()) <= name.length())
        .min(Comparator.comparingInt((String name) -> distance(wrong, name)).thenComparing(n -> n))
        .filter(name -> distance(wrong, name) <= Math.max(2, name.length() / 2))
        .map(name -> "Did you mean " + quote(name) + "?")
        .orElseGet(() -> "Valid here: " + list(valid.stream().sorted().toList()) + ".");
  }

  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int substitution = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substitution, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
