package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "audit",
    description = "Verifies, exports and trims a journal.",
    subcommands = {
      AuditVerifyCommand.class,
      AuditManifestCommand.class,
      AuditExportCommand.class,
      AuditChainCommand.class,
      AuditEraseCommand.class,
      AuditPruneCommand.class
    })
final class AuditCommand {}
