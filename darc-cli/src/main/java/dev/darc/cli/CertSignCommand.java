package dev.darc.cli;

import dev.darc.identity.Certificate;
import dev.darc.identity.SigningKey;
import dev.darc.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sign", description = "Signs a certificate, replacing any signature that it has.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CertSignCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The certificate, in JSON.")
  private Path file;

  @Option(
      names = "--signing-key",
      paramLabel = "PEM",
      required = true,
      description = "The owner's private key.")
  private Path signingKey;

  @Mixin private Destination destination;

  @Override
  public Integer call() throws IOException {
    SigningKey owner = TextFile.parse(signingKey, SigningKey::fromPem);
    // Read back, so that nothing is issued that is too large for a runtime to accept.
    Certificate signed =
        TextFile.parse(
            file,
            text -> Certificate.parse(Certificate.sign(Json.parseFile(text), owner).toString()));
    destination.write(NewFile.Readers.DEFAULT, out -> out.write(signed + "\n"));
    return Status.SUCCESS;
  }
}
