package dev.darc.cli;

import picocli.CommandLine;

/** Makes the commands, and gives each {@link Output} the terminal. */
record Injector(Terminal terminal) implements CommandLine.IFactory {
  @Override
  public <K> K create(Class<K> type) throws Exception {
    return type == Output.class
        ? type.cast(new Output(terminal))
        : CommandLine.defaultFactory().create(type);
  }
}
