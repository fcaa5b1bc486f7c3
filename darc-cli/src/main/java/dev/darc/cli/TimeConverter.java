package dev.darc.cli;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an instant with its zone, or an age such as {@code 2h}. It never guesses a zone. */
final class TimeConverter implements ITypeConverter<Instant> {
  static final String FORMS = "such as 2027-01-01T09:00:00Z, or an age such as 2h";

  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  @Override
  public Instant convert(String text) {
    Instant time;
    try {
      time =
          text.contains(":")
              ? OffsetDateTime.parse(text.strip().replace(' ', 'T')).toInstant()
              : Instant.now().minus(new AgeConverter().convert(text));
    } catch (DateTimeParseException | TypeConversionException e) {
      throw new TypeConversionException("write a time with its zone, " + FORMS);
    }
    if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
      throw new TypeConversionException("a time must lie in the years 1970 to 9999");
    }
    return time;
  }
}
