package dev.darc.cli;

import dev.darc.audit.Audit;
import dev.darc.audit.Verification;
import dev.darc.identity.VerifyingKey;
import dev.darc.internal.text.Words;
import dev.darc.journal.Journal;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Checks every stream's chain, and names the first bad event of each.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditVerifyCommand implements Callable<Integer> {
  private static final String WITHOUT_MANIFEST =
      "whether a stream was cut short together with its head, or deleted whole. That takes"
          + " --manifest";

  static final class SignedHeads {
    @Option(
        names = "--manifest",
        paramLabel = "FILE",
        required = true,
        description = "Also check that the journal holds all that this manifest lists.")
    Path manifest;

    @Option(
        names = "--public-key",
        paramLabel = "PEM",
        required = true,
        description = "The public key of the manifest's signer.")
    Path signer;
  }

  @ArgGroup(exclusive = false)
  private @Nullable SignedHeads heads;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    Verification result;
    try (Journal opened = journal.open()) {
      result = heads == null ? Audit.of(opened).verify() : verify(Audit.of(opened), heads);
    }
    result.faults().forEach(fault -> output.line("BROKEN " + fault));
    if (heads == null) {
      output.line("Not checked: " + WITHOUT_MANIFEST);
    }
    output.line(
        "%s in %s, %s erased, %s"
            .formatted(
                Words.count(result.events(), "event"),
                Words.count(result.streams(), "stream"),
                result.erased(),
                Words.count(result.faults().size(), "fault")));
    output.json(
        JsonObject.builder()
            .put("intact", Json.of(result.isIntact()))
            .put("streams", result.streams())
            .put("events", result.events())
            .put("erased", result.erased())
            .put("faults", JsonArray.of(result.faults(), AuditVerifyCommand::toJson))
            .putIfPresent("not_checked", heads == null ? Json.of(WITHOUT_MANIFEST) : null)
            .build());
    return result.isIntact() ? Status.SUCCESS : Status.FINDING;
  }

  private static Verification verify(Audit audit, SignedHeads heads) {
    try {
      return audit.verify(heads.manifest, TextFile.parse(heads.signer, VerifyingKey::fromPem));
    } catch (IOException e) {
      throw new InputException(heads.manifest, e);
    }
  }

  private static Json toJson(Verification.Fault fault) {
    return JsonObject.builder()
        .put("stream", fault.stream())
        .put("position", fault.position())
        .put("problem", fault.problem())
        .build();
  }
}
