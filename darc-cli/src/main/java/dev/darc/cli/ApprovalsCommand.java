package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "approvals",
    description = "Lists and decides the calls that wait for a person.",
    subcommands = {
      ApprovalsListCommand.class,
      ApprovalsApproveCommand.class,
      ApprovalsRejectCommand.class
    })
final class ApprovalsCommand {}
