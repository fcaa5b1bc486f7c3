package dev.darc.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Refuses an empty reason, which is what an unset shell variable gives. */
final class ReasonConverter implements ITypeConverter<String> {
  @Override
  public String convert(String text) {
    if (text.isBlank()) {
      throw new TypeConversionException("the journal keeps the reason, so it cannot be empty");
    }
    return text;
  }
}
