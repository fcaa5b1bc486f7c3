package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.darc.identity.VerifyingKey;
import dev.darc.journal.JournalKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityCommandsTest {
  private static final String DRAFT =
      """
      {"agent_id": "sales", "agent_name": "Sales",
       "created_at": "2020-01-01T00:00:00Z", "expires_at": "2120-01-01T00:00:00Z",
       "owner": {"type": "user", "id": "kim", "org_id": "shop"},
       "capabilities": {"integrations": ["crm"], "actions": ["read"], "max_classification": "INTERNAL"},
       "delegation": {"can_invoke_agents": false, "can_be_invoked_by": [], "max_delegation_depth": 1}}
      """;

  @TempDir Path folder;
  private Path key;
  private Path publicKey;

  @BeforeEach
  void makeAKey() {
    key = folder.resolve("owner.pem");
    publicKey = folder.resolve("owner.pem.pub");
    Session.of("key", "generate", key).succeeded();
  }

  private Session sign(String draft, Path with) throws IOException {
    return Session.of(
        "cert",
        "sign",
        Files.writeString(folder.resolve("draft.json"), draft),
        "--signing-key",
        with);
  }

  private Session verify(String certificate, String at) throws IOException {
    return Session.of(
        "cert",
        "verify",
        Files.writeString(folder.resolve("cert.json"), certificate),
        "--public-key",
        publicKey,
        "--at",
        at);
  }

  @Test
  void aSecretGoesOnlyToAFileThatOnlyItsOwnerCanRead() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Path journalKey = folder.resolve("journal.key");
    Session made = Session.of("key", "journal", journalKey).succeeded();

    assertThat(made.out())
        .contains(JournalKey.parse(Files.readString(journalKey)).id())
        .doesNotContain("darc-key-1:");
    for (Path secret : List.of(key, journalKey)) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void noKeyIsOverwrittenAndNoHalfPairIsLeft() throws IOException {
    String before = Files.readString(key);
    Session.of("key", "generate", key).assertUnusable("overwrites nothing");
    Session.of("key", "journal", key).assertUnusable("overwrites nothing");
    assertThat(key).hasContent(before);

    Files.delete(key);
    Session.of("key", "generate", key).assertUnusable("overwrites nothing");
    assertThat(key).doesNotExist();
  }

  @Test
  void eitherHalfGivesTheSamePublicKeyAndId() throws IOException {
    String pem = Files.readString(publicKey);
    for (Path half : List.of(key, publicKey)) {
      assertThat(Session.of("key", "public", half).out()).isEqualTo(pem);
      assertThat(Session.of("key", "id", half).out())
          .isEqualTo(VerifyingKey.fromPem(pem).id() + "\n");
    }
  }

  @Test
  void aSignedCertificateVerifiesHoweverItWasSaved() throws IOException {
    String signed = sign("\uFEFF" + DRAFT.replace("\n", "\r\n"), key).succeeded().out();

    assertThat(verify("\uFEFF" + signed.replace(",", ",\r\n\t"), "0s").succeeded().out())
        .startsWith("valid until 2120");
  }

  @Test
  void anInvalidCertificateIsStatusOneWithItsReason() throws IOException {
    String signed = sign(DRAFT, key).out();
    Path stranger = folder.resolve("stranger.pem");
    Session.of("key", "generate", stranger).succeeded();

    verify(signed.replace("INTERNAL", "RESTRICTED"), "0s").assertRefused("(signature)");
    verify(sign(DRAFT, stranger).out(), "0s").assertRefused("(signature)");
    verify(signed, "2120-01-01T00:00:00Z").assertRefused("(expired)");
    verify(signed, "2019-01-01T00:00:00Z").assertRefused("(not-yet-valid)");
    verify(DRAFT, "0s").assertRefused("(malformed)");
  }

  @Test
  void aDraftOrAKeyThatCannotBeUsedIsNamed() throws IOException {
    sign(DRAFT.replace("agent_name", "agent_nmae"), key).assertUnusable("draft.json");
    sign(DRAFT.replace("2120-01-01T00:00:00Z", "2120-01-01"), key).assertUnusable("at /expires_at");
    sign(DRAFT, publicKey).assertUnusable("but found PUBLIC KEY");
    sign(DRAFT, folder.resolve("absent")).assertUnusable("no such file");
    sign(DRAFT, Files.write(folder.resolve("binary"), new byte[] {-1, -2})).assertUnusable("UTF-8");
  }
}
