package dev.darc.cli;

import dev.darc.audit.Audit;
import dev.darc.identity.SigningKey;
import dev.darc.journal.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "manifest", description = "Writes the head of every stream, signed.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditManifestCommand implements Callable<Integer> {
  @Option(
      names = "--signing-key",
      paramLabel = "PEM",
      required = true,
      description = "The private key that signs the manifest.")
  private Path signingKey;

  @Mixin private JournalOptions journal;
  @Mixin private Destination destination;

  @Override
  public Integer call() throws IOException {
    SigningKey signer = TextFile.parse(signingKey, SigningKey::fromPem);
    try (Journal opened = journal.open()) {
      Audit audit = Audit.of(opened);
      destination.write(
          NewFile.Readers.DEFAULT, out -> audit.writeManifest(signer, Instant.now(), out));
    }
    return Status.SUCCESS;
  }
}
