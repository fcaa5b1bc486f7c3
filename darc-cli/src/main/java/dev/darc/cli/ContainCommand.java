package dev.darc.cli;

import static java.util.Objects.requireNonNull;

import dev.darc.Darc;
import dev.darc.incident.Compromise;
import dev.darc.internal.text.Names;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "contain",
    description = "Quarantines and revokes all that a compromise has touched.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ContainCommand implements Callable<Integer> {
  @ArgGroup(multiplicity = "1")
  private Suspect suspect;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Trust what happened before this time, " + TimeConverter.FORMS + ".")
  private Instant since = Instant.EPOCH;

  @Option(
      names = "--minimal",
      description = "Spare what a clean chain also wrote, and the work of confined steps.")
  private boolean minimal;

  @Option(names = "--dry-run", description = "Report what would be done, and change nothing.")
  private boolean dryRun;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "The operator. Required, except in a dry run.")
  private @Nullable String operator;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      converter = ReasonConverter.class,
      description = "Why. Required, except in a dry run.")
  private @Nullable String reason;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    if (since.isAfter(Instant.now())) {
      throw new InputException("--since is in the future, so all would be trusted. Check its zone");
    }
    if (!dryRun) {
      if (operator == null || reason == null) {
        throw new InputException(
            "containing needs --by and --reason. To look first, add --dry-run");
      }
      Names.check("an operator", operator);
    }
    try (Darc darc = journal.runtime()) {
      return output.report(() -> contain(darc), report -> report.showOn(output));
    }
  }

  private ContainmentReport contain(Darc darc) {
    Compromise whole = suspect.in(darc).since(since);
    Compromise what = minimal ? whole.minimal() : whole;
    if (dryRun) {
      return new ContainmentReport(what, darc.incidents().preview(what), ContainmentReport.Run.DRY);
    }
    return new ContainmentReport(
        what,
        darc.incidents().contain(what, requireNonNull(operator), requireNonNull(reason)),
        ContainmentReport.Run.REAL);
  }
}
