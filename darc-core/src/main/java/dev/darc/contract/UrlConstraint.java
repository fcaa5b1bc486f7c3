package dev.darc.contract;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL on a listed host. The host must be plain ASCII and directly followed by a port, a path, a
 * query or a fragment, so that no client's parser can find another host in the same text.
 */
record UrlConstraint(List<Host> hosts, List<String> schemes) implements Constraint {
  private static final String SCHEME = "[A-Za-z][A-Za-z0-9+.-]*+";
  private static final String HOST_AND_PORT =
      "([A-Za-z0-9_.-]++|\\[[0-9A-Fa-f:.]++])(?::([0-9]{1,5}))?";
  private static final Pattern URL =
      Pattern.compile("(" + SCHEME + ")://" + HOST_AND_PORT + "(?:[/?#]|\\z)");
  private static final Pattern ENTRY = Pattern.compile("(?:\\*(?=\\.))?" + HOST_AND_PORT);
  private static final int DEFAULT_PORT = -1;
  private static final Map<String, Integer> DEFAULT_PORTS =
      Map.of("http", 80, "https", 443, "ws", 80, "wss", 443, "ftp", 21, "ssh", 22, "sftp", 22);

  /** A listed host. A name that starts with a dot stands for its subdomains. */
  record Host(String entry, String name, int port) {
    static Host parse(String entry) {
      Matcher parts = ENTRY.matcher(entry);
      if (!parts.matches() || entry.startsWith(".") || entry.contains("..")) {
        throw new IllegalArgumentException(
            Words.quote(entry)
                + " is not a host. Write it in ASCII, with no scheme or path, like example.com, *.example.com or example.com:8443");
      }
      return new Host(
          entry,
          lower(parts.group(1)),
          parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2)));
    }

    boolean isNamed(String host) {
      return name.startsWith(".") ? host.endsWith(name) : host.equals(name);
    }
  }

  static UrlConstraint of(List<String> hosts, List<String> schemes) {
    for (String scheme : schemes) {
      if (!scheme.matches(SCHEME)) {
        throw new IllegalArgumentException(
            Words.quote(scheme) + " is not a scheme. Write it like https");
      }
    }
    return new UrlConstraint(
        hosts.stream().map(Host::parse).toList(),
        schemes.stream().map(UrlConstraint::lower).toList());
  }

  @Override
  public boolean admits(Json value) {
    if (value.kind() != Json.Kind.STRING
        || value.asString().chars().anyMatch(UrlConstraint::isBarred)) {
      return false;
    }
    Matcher url = URL.matcher(value.asString());
    if (!url.lookingAt()) {
      return false;
    }
    String scheme = lower(url.group(1));
    String host = lower(url.group(2));
    int usual = DEFAULT_PORTS.getOrDefault(scheme, DEFAULT_PORT);
    int port = url.group(3) == null ? usual : Integer.parseInt(url.group(3));
    return schemes.contains(scheme)
        && !host.startsWith(".")
        && !host.contains("..")
        && hosts.stream()
            .anyMatch(h -> h.isNamed(host) && port == (h.port == DEFAULT_PORT ? usual : h.port));
  }

  @Override
  public String key() {
    return "url";
  }

  @Override
  public Json toJson() {
    return JsonObject.builder()
        .put("hosts", JsonArray.of(hosts, host -> Json.of(host.entry)))
        .put("schemes", JsonArray.of(schemes, Json::of))
        .build();
  }

  @Override
  public String describe() {
    return "a URL (%s) on one of the hosts %s"
        .formatted(Words.list(schemes), Words.list(hosts.stream().map(Host::entry).toList()));
  }

  private static boolean isBarred(int c) {
    return c == '\\' || Character.isISOControl(c) || Character.isSpaceChar(c);
  }

  private static String lower(String ascii) {
    return ascii.toLowerCase(Locale.ROOT);
  }
}
