package dev.darc.policy.internal.document;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonLimits;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Builds values from Jackson's tokens. Comments and trailing commas are allowed. */
public final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser tokens;
  private final JsonLimits limits;

  private JsonReader(JsonParser tokens, JsonLimits limits) {
    this.tokens = tokens;
    this.limits = limits;
  }

  /**
   * Each top-level value in the text.
   *
   * @throws SyntaxException if the text is not JSON, repeats a key or is past a limit
   */
  public static List<Node> read(String text, JsonLimits limits) {
    try (JsonParser tokens = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      JsonReader reader = new JsonReader(tokens, limits);
      List<Node> documents = new ArrayList<>();
      while (tokens.nextToken() != null) {
        documents.add(reader.value(0));
      }
      return documents;
    } catch (JacksonException e) {
      // The rest of the message is about Jackson's own settings.
      String problem =
          e.getOriginalMessage().split(" \\((?:start marker|for |consider)|: enable `", 2)[0];
      throw new SyntaxException(
          e.getLocation() == null ? Position.START : positionOf(e.getLocation()),
          "this is not valid JSON: " + Words.oneLine(problem));
    }
  }

  private Node value(int level) {
    Position at = here();
    return switch (tokens.currentToken()) {
      case START_OBJECT -> object(new Branch(at, limits, level), level + 1);
      case START_ARRAY -> list(new Branch(at, limits, level), level + 1);
      case VALUE_STRING -> Node.scalar(Json.of(tokens.getString()), at, tokens.getString());
      default -> Node.scalar(Scalars.plain(tokens.getString(), at, limits), at, tokens.getString());
    };
  }

  private Node object(Branch object, int level) {
    for (String name = tokens.nextName(); name != null; name = tokens.nextName()) {
      Position at = here();
      tokens.nextToken();
      object.put(name, at, value(level));
    }
    return object.toObject();
  }

  private Node list(Branch list, int level) {
    while (tokens.nextToken() != JsonToken.END_ARRAY) {
      list.add(value(level));
    }
    return list.toList();
  }

  private Position here() {
    return positionOf(tokens.currentTokenLocation());
  }

  private static Position positionOf(TokenStreamLocation location) {
    return new Position(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
  }
}
