package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "lineage",
    description = "Shows where memory came from and what it reached.",
    subcommands = {
      LineageVersionsCommand.class,
      LineageValueCommand.class,
      LineageSourcesCommand.class,
      LineageReachCommand.class
    })
final class LineageCommand {}
