package dev.darc.cli;

import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code darc} command. Each subcommand is a class of its own, listed here. */
@Command(
    name = "darc",
    description = "Keeps teams of LLM agents inside the authority they were given.",
    subcommands = {TestCommand.class, CheckCommand.class},
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {"0:success", "1:a finding", "2:bad usage or unreadable input"})
public final class Main {
  private Main() {}

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"darc " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }

  public static void main(String[] args) {
    System.exit(run(Terminal.ofProcess(), args));
  }

  static int run(Terminal terminal, String... args) {
    Failures failures = new Failures(terminal);
    try {
      return new CommandLine(new Main(), new Injector(terminal))
          .setOut(terminal.out())
          .setErr(terminal.err())
          // A file may well be named @something.
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((error, unused) -> failures.usage(error))
          .setExecutionExceptionHandler((error, command, unused) -> failures.stopped(error))
          .execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return failures.stopped(e);
    } finally {
      terminal.flush();
    }
  }
}
