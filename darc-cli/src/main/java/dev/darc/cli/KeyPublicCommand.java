package dev.darc.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "public", description = "Prints the public half of a key, as PEM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeyPublicCommand implements Callable<Integer> {
  @Mixin private EitherKey key;
  @Mixin private Destination destination;

  @Override
  public Integer call() throws IOException {
    String pem = key.publicHalf().toPem();
    destination.write(NewFile.Readers.DEFAULT, out -> out.write(pem));
    return Status.SUCCESS;
  }
}
