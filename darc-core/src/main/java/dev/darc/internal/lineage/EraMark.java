package dev.darc.internal.lineage;

import java.time.Instant;

/**
 * A point in a conversation's history: sessions are in order, and only the clock orders within one.
 */
record EraMark(long session, Instant time) {
  boolean isBefore(EraMark other) {
    return session != other.session ? session < other.session : time.isBefore(other.time);
  }
}
