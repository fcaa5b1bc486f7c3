package dev.darc.cli;

import dev.darc.decision.Outcome;
import dev.darc.identity.Certificate;
import dev.darc.identity.Credential;
import dev.darc.identity.TrustStore;
import dev.darc.identity.VerifyingKey;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Checks a certificate's shape, signature and dates.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CertVerifyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The signed certificate.")
  private Path file;

  @Option(
      names = "--public-key",
      paramLabel = "PEM",
      required = true,
      description = "A public key of the owner. Repeat it if there are several.")
  private List<Path> keys = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Check it at this time in place of now, " + TimeConverter.FORMS + ".")
  private Instant at = Instant.now();

  @Mixin private Output output;

  @Override
  public Integer call() {
    List<VerifyingKey> trusted =
        keys.stream().map(key -> TextFile.parse(key, VerifyingKey::fromPem)).toList();
    Certificate certificate;
    try {
      certificate = Certificate.parse(TextFile.read(file));
    } catch (IllegalArgumentException e) {
      return invalid("malformed", "this is not a certificate: " + TextFile.objection(e));
    }
    TrustStore store = new TrustStore();
    trusted.forEach(key -> store.trust(certificate.owner(), key));
    Outcome<Credential> outcome = store.verify(certificate, at);
    return outcome
        .denial()
        .map(denial -> invalid(denial.rule(), denial.explanation()))
        .orElseGet(() -> valid(outcome.orElseThrow()));
  }

  private int valid(Credential credential) {
    Certificate certificate = credential.certificate();
    output.line(
        "valid until %s: %s, owned by %s, signed with key %s"
            .formatted(
                certificate.expires(), certificate.agent(), certificate.owner(), credential.key()));
    output.json(
        JsonObject.builder()
            .put("valid", Json.of(true))
            .put("key", credential.key())
            .put("certificate", certificate.toJson())
            .build());
    return Status.SUCCESS;
  }

  private int invalid(String reason, String explanation) {
    output.line("INVALID (" + reason + "): " + explanation);
    output.json(
        JsonObject.builder()
            .put("valid", Json.of(false))
            .put("reason", reason)
            .put("explanation", explanation)
            .build());
    return Status.FINDING;
  }
}
