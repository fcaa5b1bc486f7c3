package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "key",
    description = "Makes and reads keys.",
    subcommands = {
      KeyGenerateCommand.class,
      KeyPublicCommand.class,
      KeyIdCommand.class,
      KeyJournalCommand.class
    })
final class KeyCommand {}
