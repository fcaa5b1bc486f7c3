package dev.darc.contract;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A path under a directory, both by its segments and by where its links really lead. */
record PathConstraint(List<String> directories, List<List<String>> segments) implements Constraint {
  private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:/");

  static PathConstraint of(List<String> directories) {
    return new PathConstraint(
        directories, directories.stream().map(PathConstraint::directory).toList());
  }

  @Override
  public boolean admits(Json value) {
    if (value.kind() != Json.Kind.STRING) {
      return false;
    }
    List<String> path = split(value.asString()).orElse(List.of());
    for (int i = 0; i < segments.size(); i++) {
      List<String> directory = segments.get(i);
      if (path.size() >= directory.size() && path.subList(0, directory.size()).equals(directory)) {
        return staysInside(value.asString());
      }
    }
    return false;
  }

  @Override
  public String key() {
    return "under";
  }

  @Override
  public Json toJson() {
    return JsonArray.of(directories, Json::of);
  }

  @Override
  public String describe() {
    return "an absolute path, with no \"..\", under one of " + Words.list(toJson().asList());
  }

  private static List<String> directory(String text) {
    return split(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    Words.quote(text)
                        + " must be an absolute path, with forward slashes and no \"..\""));
  }

  /** The root or drive, then the names. */
  private static Optional<List<String>> split(String path) {
    if (!ABSOLUTE.matcher(path).lookingAt()
        || path.chars().anyMatch(c -> c == '\\' || Character.isISOControl(c))) {
      return Optional.empty();
    }
    String[] parts = path.split("/", -1);
    List<String> segments =
        Stream.concat(
                Stream.of(parts[0]),
                Stream.of(parts).skip(1).filter(s -> !s.isEmpty() && !s.equals(".")))
            .toList();
    return segments.contains("..") ? Optional.empty() : Optional.of(segments);
  }

  private boolean staysInside(String path) {
    try {
      Path real = resolve(Path.of(path));
      for (String directory : directories) {
        if (real.startsWith(resolve(Path.of(directory)))) {
          return true;
        }
      }
      return false;
    } catch (IOException | InvalidPathException e) {
      // A link that dangles or loops may lead anywhere.
      return false;
    }
  }

  /** Follows the links in the part of a path that exists. */
  private static Path resolve(Path path) throws IOException {
    Path existing = path.getRoot();
    if (existing == null || !Files.exists(existing)) {
      return path.normalize();
    }
    int names = 0;
    while (names < path.getNameCount()
        && Files.exists(existing.resolve(path.getName(names)), LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.resolve(path.getName(names++));
    }
    Path real = existing.toRealPath();
    return names == path.getNameCount()
        ? real
        : real.resolve(path.subpath(names, path.getNameCount())).normalize();
  }
}
