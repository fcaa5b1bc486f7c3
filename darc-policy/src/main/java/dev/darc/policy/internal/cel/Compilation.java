package dev.darc.policy.internal.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelStringCompilerLibrary;
import dev.cel.parser.CelStandardMacro;
import dev.darc.internal.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and type-checks expressions. */
final class Compilation {
  private static final MapType OBJECT = MapType.create(SimpleType.STRING, SimpleType.DYN);
  private static final List<String> VARIABLES = List.of("tool", "args", "agent", "now", "facts");
  private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']*)'.*");

  private static final CelCompiler COMPILER =
      CelCompilerFactory.standardCelCompilerBuilder()
          .setOptions(options().build())
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addLibraries(CelStringCompilerLibrary.strings())
          .addVar("tool", SimpleType.STRING)
          .addVar("args", OBJECT)
          .addVar("agent", SimpleType.STRING)
          .addVar("now", SimpleType.TIMESTAMP)
          .addVar("facts", OBJECT)
          .build();

  private Compilation() {}

  /** The Pratt parser spares a cold JVM the loading of ANTLR's tables. */
  static CelOptions.Builder options() {
    return CelOptions.current().enableHeterogeneousNumericComparisons(true).enablePrattParser(true);
  }

  /**
   * The checked form of an expression.
   *
   * @throws IllegalArgumentException that says where and why it does not compile
   */
  static CelAbstractSyntaxTree check(String text) {
    try {
      return COMPILER.compile(text).getAst();
    } catch (CelValidationException e) {
      CelIssue first = e.getErrors().get(0);
      throw new IllegalArgumentException(
          "the expression does not compile" + where(first, text) + ": " + explain(first), e);
    }
  }

  private static String where(CelIssue issue, String text) {
    int line = issue.getSourceLocation().getLine();
    if (line < 1) {
      return "";
    }
    return " at its "
        + (text.strip().contains("\n") ? "line " + line + ", " : "")
        + "character "
        + (issue.getSourceLocation().getColumn() + 1);
  }

  private static String explain(CelIssue issue) {
    String problem = Words.oneLine(issue.getMessage());
    Matcher undeclared = UNDECLARED.matcher(problem);
    if (undeclared.matches()) {
      return unknownName(undeclared.group(1));
    }
    boolean mixesNumbers = problem.contains("(int, double)") || problem.contains("(double, int)");
    return problem.split(" \\(candidates", 2)[0]
        + (mixesNumbers ? ". " + Expression.USE_DOUBLE : "");
  }

  private static String unknownName(String name) {
    Set<String> known = new HashSet<>(VARIABLES);
    known.addAll(Functions.names());
    CelStandardMacro.STANDARD_MACROS.forEach(macro -> known.add(macro.getFunction()));
    if (known.contains(name)) {
      return Words.quote(name) + " is not used like this. Check its arguments";
    }
    String nearest = Words.suggest(name, known);
    return "%s is no variable or function. The variables are %s, and text needs quotes.%s"
        .formatted(
            Words.quote(name), Words.list(VARIABLES), nearest.endsWith("?") ? " " + nearest : "");
  }
}
