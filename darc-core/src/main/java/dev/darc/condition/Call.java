package dev.darc.condition;

import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.time.Instant;

/** A proposed tool call, as a condition sees it. */
public interface Call {
  String tool();

  JsonObject args();

  String agent();

  /** The end user or tenant that the task acts for. */
  String principal();

  Instant now();

  /** One argument. Throws, and so denies the call, if it is absent. */
  default Json arg(String name) {
    return args().get(name);
  }

  /**
   * A fact that the app supplies. Each is fetched when first needed, at most once for a call.
   * Throws, and so denies the call, if the app has no such fact or fetching it fails.
   */
  Json fact(String name);

  /** Whether the app has such a fact. Throws if fetching it fails. */
  boolean hasFact(String name);
}
