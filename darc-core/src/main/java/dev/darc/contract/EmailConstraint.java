package dev.darc.contract;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One bare address at a listed domain. */
record EmailConstraint(List<String> domains) implements Constraint {
  private static final String DOMAIN = "[A-Za-z0-9][A-Za-z0-9.-]*+";

  /**
   * Without quotes, {@code %}, {@code !} and {@code ?}, by which a mailer may route it elsewhere.
   */
  private static final Pattern ADDRESS =
      Pattern.compile("[A-Za-z0-9.#$&'*+/=^_`{|}~-]++@(" + DOMAIN + ")");

  static EmailConstraint of(List<String> domains) {
    for (String domain : domains) {
      if (!domain.matches(DOMAIN)) {
        throw new IllegalArgumentException(
            Words.quote(domain)
                + " is not a domain. Write it in ASCII, with no @ or *, like example.com");
      }
    }
    return new EmailConstraint(domains.stream().map(d -> d.toLowerCase(Locale.ROOT)).toList());
  }

  @Override
  public boolean admits(Json value) {
    if (value.kind() != Json.Kind.STRING) {
      return false;
    }
    Matcher address = ADDRESS.matcher(value.asString());
    return address.matches() && domains.contains(address.group(1).toLowerCase(Locale.ROOT));
  }

  @Override
  public String key() {
    return "email_domain";
  }

  @Override
  public Json toJson() {
    return JsonArray.of(domains, Json::of);
  }

  @Override
  public String describe() {
    return "one bare email address at one of " + Words.list(domains);
  }
}
