package dev.darc.contract;

import dev.darc.internal.format.Field;
import java.util.List;

/** Reads the limits on one argument. */
final class LimitReader {
  private LimitReader() {}

  static Limit read(String name, Field json) {
    json.only(
        "equals",
        "one_of",
        "none_of",
        "min",
        "max",
        "max_length",
        "matches",
        "under",
        "url",
        "email_domain",
        "each",
        "fields",
        "optional",
        "and");
    Limit limit = json.flag("optional") ? Rule.arg(name).optional() : Rule.arg(name);
    for (Field key : json.members()) {
      Limit before = limit;
      limit = key.attempt(() -> tighten(before, key));
    }
    return limit;
  }

  private static Limit tighten(Limit limit, Field key) {
    return switch (key.name()) {
      case "equals" -> limit.equalTo(key.json());
      case "one_of" -> limit.oneOf(key.items().stream().map(Field::json).toList());
      case "none_of" -> limit.noneOf(key.items().stream().map(Field::json).toList());
      case "min" -> limit.atLeast(key.number());
      case "max" -> limit.atMost(key.number());
      case "max_length" -> limit.maxLength(key.count());
      case "matches" -> limit.matches(key.string());
      case "under" -> limit.under(key.strings().toArray(String[]::new));
      case "email_domain" -> limit.emailDomain(key.strings().toArray(String[]::new));
      case "url" ->
          limit.url(
              key.only("hosts", "schemes").find("hosts").map(Field::strings).orElse(List.of()),
              key.find("schemes").map(Field::strings).orElse(List.of("https")));
      case "each" -> limit.each(read("", key));
      case "fields" ->
          limit.fields(key.members().stream().map(m -> read(m.name(), m)).toArray(Limit[]::new));
      case "and" -> limit.and(read(limit.name(), key));
      case "optional" -> limit;
      default -> throw new AssertionError(key.name());
    };
  }
}
