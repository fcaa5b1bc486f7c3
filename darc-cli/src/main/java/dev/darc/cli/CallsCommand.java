package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "calls",
    description = "Lists and resolves the calls whose outcome is unknown.",
    subcommands = {CallsListCommand.class, CallsResolveCommand.class})
final class CallsCommand {}
