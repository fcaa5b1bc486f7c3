package dev.darc.cli;

import dev.darc.audit.Audit;
import dev.darc.audit.EventQuery;
import dev.darc.journal.Journal;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Writes events as JSON Lines, stream by stream.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditExportCommand implements Callable<Integer> {
  @Option(names = "--task", paramLabel = "ID", description = "Only this task's events.")
  private @Nullable String task;

  @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent's events.")
  private @Nullable String agent;

  @Option(names = "--principal", paramLabel = "NAME", description = "Only this principal's events.")
  private @Nullable String principal;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Only events from this time on, " + TimeConverter.FORMS + ".")
  private @Nullable Instant since;

  @Option(
      names = "--before",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Only events before this time.")
  private @Nullable Instant before;

  @Mixin private JournalOptions journal;
  @Mixin private Destination destination;

  @Override
  public Integer call() throws IOException {
    EventQuery query = query();
    try (Journal opened = journal.open()) {
      Audit audit = Audit.of(opened);
      // Tickets hold the arguments of calls.
      destination.write(NewFile.Readers.OWNER_ONLY, out -> audit.export(query, out));
    }
    return Status.SUCCESS;
  }

  private EventQuery query() {
    if (since != null && before != null && !since.isBefore(before)) {
      throw new InputException("no event can match: --since must be earlier than --before");
    }
    if (task != null && task.contains(".")) {
      throw new InputException("--task takes a task's id, which is a grant's up to the first dot");
    }
    EventQuery query = EventQuery.ALL;
    query = task == null ? query : query.task(task);
    query = agent == null ? query : query.agent(agent);
    query = principal == null ? query : query.principal(principal);
    query = since == null ? query : query.since(since);
    return before == null ? query : query.before(before);
  }
}
