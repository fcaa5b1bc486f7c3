package dev.darc.identity;

/**
 * Makes Ed25519 signatures. Implement it for a key that stays in a KMS; {@link SigningKey} holds
 * one in memory.
 */
public interface Signer {
  VerifyingKey publicKey();

  /** The 64-byte signature of the message itself, with no pre-hash and no context. */
  byte[] sign(byte[] message);

  /** Signs, and throws if the result does not verify, as when a KMS is set to the wrong key. */
  default byte[] signChecked(byte[] message) {
    byte[] signature = sign(message.clone());
    if (!publicKey().verifies(message, signature)) {
      throw new IllegalStateException(
          "the signer's signature does not verify under " + publicKey());
    }
    return signature;
  }
}
