package dev.darc.cli;

import dev.darc.journal.JournalKey;
import dev.darc.json.JsonObject;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "journal", description = "Makes the secret key for a new journal.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeyJournalCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A new file for the key.")
  private Path file;

  @Mixin private Output output;

  @Override
  public Integer call() {
    JournalKey key = JournalKey.generate();
    NewFile.write(file, NewFile.Readers.OWNER_ONLY, out -> out.write(key.toSecretText() + "\n"));
    output.line("made %s in %s. Back it up: its journal opens with no other".formatted(key, file));
    output.json(JsonObject.builder().put("id", key.id()).put("file", file.toString()).build());
    return Status.SUCCESS;
  }
}
