package dev.darc.cli;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The arguments that no error may repeat: a key or a database URL, wherever it was typed. */
final class Secrets {
  private static final Pattern SECRET =
      Pattern.compile("(?i)jdbc:|://|password=|darc-key-\\d+:|PRIVATE KEY-----");
  private static final Pattern OPTION_NAME = Pattern.compile("^--[a-z-]+=");

  private final List<String> longestFirst;

  private Secrets(List<String> longestFirst) {
    this.longestFirst = longestFirst;
  }

  static Secrets among(String[] args, Environment environment) {
    return new Secrets(
        Stream.concat(Stream.of(args), environment.find(Environment.JOURNAL).stream())
            .filter(arg -> SECRET.matcher(arg).find())
            .map(arg -> OPTION_NAME.matcher(arg).replaceFirst(""))
            .flatMap(value -> Stream.of(value, asPath(value)))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  String hideIn(String message) {
    String hidden = message;
    for (String secret : longestFirst) {
      hidden = hidden.replace(secret, "(hidden)");
    }
    return hidden;
  }

  /** What is taken for a file's name comes back with its slashes tidied. */
  private static String asPath(String value) {
    try {
      return Path.of(value).toString();
    } catch (IllegalArgumentException e) {
      return value;
    }
  }
}
