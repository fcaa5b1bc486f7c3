package dev.darc.internal.text;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 90s}, {@code 1h30m}, {@code 7d} or ISO 8601. */
public final class Durations {
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final Pattern SHORT =
      Pattern.compile("(\\d+D)? ?((?:\\d+H)? ?(?:\\d+M)? ?(?:\\d+S)?)");
  private static final Pattern WEEKS = Pattern.compile("P(\\d{1,9})W");

  private Durations() {}

  public static Duration parse(String text) {
    String upper = text.strip().toUpperCase(Locale.ROOT);
    Matcher weeks = WEEKS.matcher(upper);
    if (weeks.matches()) {
      return Duration.ofDays(7 * Long.parseLong(weeks.group(1)));
    }
    Matcher parts = SHORT.matcher(upper);
    // "1M" could be meant as a month.
    if (parts.matches() && !text.contains("M")) {
      String time = parts.group(2).replace(" ", "");
      upper =
          "P" + (parts.group(1) == null ? "" : parts.group(1)) + (time.isEmpty() ? "" : "T" + time);
    }
    try {
      return Duration.parse(upper);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          Words.quote(text) + " is not a duration. Write it like 90s, 15m, 1h30m, 7d or PT1H30M",
          e);
    }
  }

  public static String format(Duration duration) {
    if (duration.getNano() != 0 || duration.getSeconds() <= 0) {
      return duration.toString();
    }
    return part(duration.toDays(), "d")
        + part(duration.toHoursPart(), "h")
        + part(duration.toMinutesPart(), "m")
        + part(duration.toSecondsPart(), "s");
  }

  /** Returns the duration if it can serve as a lifetime or a window. */
  public static Duration check(String what, Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          what + " must be longer than zero and at most 100 years, not " + format(duration));
    }
    return duration;
  }

  private static String part(long amount, String unit) {
    return amount == 0 ? "" : amount + unit;
  }
}
