package dev.darc.cli;

import dev.darc.identity.VerifyingKey;
import dev.darc.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "id", description = "Prints the id by which journals and tokens know a key.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeyIdCommand implements Callable<Integer> {
  @Mixin private EitherKey key;
  @Mixin private Output output;

  @Override
  public Integer call() {
    VerifyingKey half = key.publicHalf();
    output.line(half.id());
    output.json(JsonObject.builder().put("id", half.id()).put("jwk", half.toJwk()).build());
    return Status.SUCCESS;
  }
}
