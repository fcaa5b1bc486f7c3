package dev.darc.identity;

import dev.darc.internal.text.Names;

/**
 * Who answers for an agent, and signs its certificate. A key is trusted for all three parts
 * together.
 */
public record Owner(String type, String id, String organization) {
  public Owner {
    Names.check("a type of owner", type);
    Names.check("an owner", id);
    Names.check("an organization", organization);
  }

  public static Owner user(String id, String organization) {
    return new Owner("user", id, organization);
  }

  @Override
  public String toString() {
    return type + " " + id + " of " + organization;
  }
}
