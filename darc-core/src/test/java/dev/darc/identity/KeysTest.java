package dev.darc.identity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.darc.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
  private static String openssl(Path folder, String... args)
      throws IOException, InterruptedException {
    Process process;
    try {
      process =
          new ProcessBuilder(Stream.concat(Stream.of("openssl"), Stream.of(args)).toList())
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      return abort("openssl is not installed");
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void opensslReadsOurKeysAndWeReadItsKeys(@TempDir Path folder) throws Exception {
    assumeTrue(openssl(folder, "version").startsWith("OpenSSL"), "this openssl may lack Ed25519");
    SigningKey ours = SigningKey.generate();
    Files.writeString(folder.resolve("ours.pem"), ours.toSecretPem());
    String theirs = openssl(folder, "genpkey", "-algorithm", "ed25519");
    Files.writeString(folder.resolve("theirs.pem"), theirs);

    assertThat(openssl(folder, "pkey", "-in", "ours.pem", "-pubout"))
        .isEqualToNormalizingNewlines(ours.publicKey().toPem());
    assertThat(SigningKey.fromPem(theirs).publicKey())
        .isEqualTo(VerifyingKey.fromPem(openssl(folder, "pkey", "-in", "theirs.pem", "-pubout")));
    String other = openssl(folder, "genpkey", "-algorithm", "x25519");
    assertThatThrownBy(() -> SigningKey.fromPem(other)).hasMessageContaining("not an Ed25519 key");
  }

  @Test
  void aKeyReadsTheSameHoweverItsFileWasSaved() {
    SigningKey key = SigningKey.generate();
    String pem = key.toSecretPem();

    for (String saved :
        List.of(
            pem.strip(),
            "\uFEFF" + pem.replace("\n", "\r\n"),
            "made on Monday\n\n" + pem.indent(4),
            pem.replace("\n", "  \n"))) {
      assertThat(SigningKey.fromPem(saved).publicKey()).isEqualTo(key.publicKey());
    }
  }

  @Test
  void theWrongKindOfFileIsNamedAndNoSecretIsQuoted() {
    SigningKey key = SigningKey.generate();
    String body = key.toSecretPem().lines().toList().get(1);

    assertThatThrownBy(() -> VerifyingKey.fromPem(key.toSecretPem()))
        .hasMessageContaining("found PRIVATE KEY")
        .hasMessageNotContaining(body);
    assertThatThrownBy(() -> SigningKey.fromPem(body))
        .hasMessageContaining("found none")
        .hasNoCause();
    assertThatThrownBy(() -> SigningKey.fromPem(key.toSecretPem().replace(body, body.substring(9))))
        .hasMessageContaining("damaged")
        .hasNoCause();
    assertThat(key.toString()).doesNotContain(body);
  }

  @Test
  void aKeyForWhichAnyoneCouldSignIsRefused() {
    String identityPoint = "AQ" + "A".repeat(41);

    assertThatThrownBy(
            () ->
                VerifyingKey.fromJwk(
                    Json.from(Map.of("kty", "OKP", "crv", "Ed25519", "x", identityPoint))))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aRemoteSignerThatUsesTheWrongKeyIsCaught() {
    SigningKey real = SigningKey.generate();
    Signer misconfigured =
        new Signer() {
          @Override
          public VerifyingKey publicKey() {
            return real.publicKey();
          }

          @Override
          public byte[] sign(byte[] message) {
            return SigningKey.generate().sign(message);
          }
        };

    assertThatThrownBy(
            () ->
                Certificate.forAgent("a", Owner.user("u", "o"))
                    .sign(misconfigured, Instant.EPOCH, Instant.EPOCH.plusSeconds(1)))
        .hasMessageContaining("does not verify");
  }
}
