package dev.darc.identity;

/**
 * A certificate whose signature was verified.
 *
 * @param key the {@linkplain VerifyingKey#id id} of the owner's key that signed it
 */
public record Credential(Certificate certificate, String key) {}
