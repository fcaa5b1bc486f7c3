package dev.darc.cli;

import java.io.Writer;

/** Hands a terminal each line as it is finished, and stops the writer once nobody is reading. */
final class TerminalLines extends Writer {
  private final Terminal terminal;
  private final StringBuilder line = new StringBuilder();

  TerminalLines(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void write(char[] text, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (text[i] == '\n') {
        endLine();
      } else {
        line.append(text[i]);
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    if (!line.isEmpty()) {
      endLine();
    }
  }

  private void endLine() {
    terminal.line(line.toString());
    line.setLength(0);
    terminal.checkWritten();
  }
}
