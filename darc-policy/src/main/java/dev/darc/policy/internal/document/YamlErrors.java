package dev.darc.policy.internal.document;

import dev.darc.internal.text.Words;
import java.util.Objects;
import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Gives the YAML parser's complaints a position and a remedy. */
final class YamlErrors {
  static final String TAG =
      "YAML reads a leading ! as a tag, and no tag but !!str is supported. Put an expression that starts with ! in quotes";

  private YamlErrors() {}

  static SyntaxException explain(YamlEngineException error, String text) {
    if (error instanceof MarkedYamlEngineException marked) {
      return explain(marked, text);
    }
    if (error instanceof ReaderException reader) {
      int offset = Math.max(0, text.indexOf(reader.getCodePoint()));
      return new SyntaxException(
          Position.after(text.substring(0, offset)),
          "YAML does not allow the character U+%04X. Remove it, and save the file as UTF-8"
              .formatted(reader.getCodePoint()));
    }
    return new SyntaxException(
        Position.START,
        "this is not valid YAML: " + Words.oneLine(String.valueOf(error.getMessage())));
  }

  static Position positionOf(Mark mark) {
    return new Position(mark.getLine() + 1, mark.getColumn() + 1);
  }

  private static SyntaxException explain(MarkedYamlEngineException error, String text) {
    Position at = error.getProblemMark().map(YamlErrors::positionOf).orElse(Position.START);
    String context = Objects.requireNonNullElse(error.getContext(), "");
    if (context.endsWith(" tag")) {
      return new SyntaxException(at, TAG);
    }
    String problem = Words.oneLine(error.getProblem()).split("\\. \\(Do not use", 2)[0].strip();
    String begun =
        error
            .getContextMark()
            .map(YamlErrors::positionOf)
            .filter(start -> start.line() != at.line())
            .map(start -> ", " + context + " that starts on line " + start.line())
            .orElse("");
    String remedy = invisibleSpace(text, at).orElseGet(() -> remedy(context, problem));
    return new SyntaxException(at, "this is not valid YAML: " + problem + begun + ". " + remedy);
  }

  /** Text pasted from a web page often has these, and nothing on the screen shows them. */
  private static Optional<String> invisibleSpace(String text, Position error) {
    int offset = text.indexOf('\u00A0');
    return Optional.of(Position.after(text.substring(0, Math.max(0, offset))))
        .filter(space -> offset >= 0 && space.line() <= error.line())
        .map(
            space ->
                "Line %d has a no-break space in column %d, which YAML takes for a letter"
                    .formatted(space.line(), space.column()));
  }

  private static String remedy(String context, String problem) {
    if (problem.contains("TAB")) {
      return "Indent with spaces";
    }
    if (context.contains("alias")) {
      return "Put a pattern that starts with * in quotes";
    }
    if (context.contains("quoted")) {
      return "Close the quote, and use single quotes around text that holds a backslash";
    }
    return context.contains("flow")
        ? "Close each bracket, and put text that holds any of , [ ] { } : in quotes"
        : "Check the indentation, and put text that holds a colon or starts with a quote or a bracket in quotes";
  }
}
