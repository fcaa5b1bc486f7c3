package dev.darc.internal.format;

import dev.darc.json.Json;
import java.io.IOException;
import org.erdtman.jcs.JsonCanonicalizer;

/**
 * The RFC 8785 form of an object or array. It rounds numbers through {@code double}, so sign only
 * small whole ones.
 */
public final class CanonicalJson {
  private CanonicalJson() {}

  public static String of(Json json) {
    try {
      return new JsonCanonicalizer(json.toString()).getEncodedString();
    } catch (IOException e) {
      throw new IllegalArgumentException("the value has no canonical form", e);
    }
  }
}
