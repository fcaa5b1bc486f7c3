package dev.darc.cli;

import dev.darc.identity.SigningKey;
import dev.darc.identity.VerifyingKey;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A PEM file with either half of a key pair. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EitherKey {
  @Parameters(paramLabel = "PEM", description = "A private or a public key.")
  private Path file;

  VerifyingKey publicHalf() {
    return TextFile.parse(
        file,
        pem ->
            pem.contains("PRIVATE KEY-----")
                ? SigningKey.fromPem(pem).publicKey()
                : VerifyingKey.fromPem(pem));
  }
}
