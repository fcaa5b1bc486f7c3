package dev.darc.cli;

import picocli.CommandLine.Command;

@Command(
    name = "cert",
    description = "Signs and verifies agents' certificates.",
    subcommands = {CertSignCommand.class, CertVerifyCommand.class})
final class CertCommand {}
