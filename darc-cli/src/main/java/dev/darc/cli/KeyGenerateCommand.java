package dev.darc.cli;

import dev.darc.identity.SigningKey;
import dev.darc.json.JsonObject;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Makes an Ed25519 key pair, as PEM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeyGenerateCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "A new file for the private key. The public key goes to FILE.pub.")
  private Path file;

  @Mixin private Output output;

  @Override
  public Integer call() {
    SigningKey key = SigningKey.generate();
    Path publicFile = Path.of(file + ".pub");
    NewFile.write(file, NewFile.Readers.OWNER_ONLY, out -> out.write(key.toSecretPem()));
    try {
      NewFile.write(publicFile, NewFile.Readers.DEFAULT, out -> out.write(key.publicKey().toPem()));
    } catch (InputException e) {
      // Left there, it would pass for the other half of whatever the public file holds.
      NewFile.discard(file);
      throw e;
    }
    output.line(
        "made %s: private in %s, public in %s".formatted(key.publicKey(), file, publicFile));
    output.json(
        JsonObject.builder()
            .put("id", key.publicKey().id())
            .put("private", file.toString())
            .put("public", publicFile.toString())
            .build());
    return Status.SUCCESS;
  }
}
