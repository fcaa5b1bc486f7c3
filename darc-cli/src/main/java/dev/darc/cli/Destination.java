package dev.darc.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command writes a document: to standard output, or to a new file. */
final class Destination {
  private final Terminal terminal;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Write to this new file in place of standard output.")
  private @Nullable Path file;

  Destination(Terminal terminal) {
    this.terminal = terminal;
  }

  void write(NewFile.Readers readers, NewFile.Content content) throws IOException {
    if (file != null) {
      NewFile.write(file, readers, content);
      return;
    }
    try (Writer lines = new TerminalLines(terminal)) {
      content.writeTo(lines);
    }
  }
}
