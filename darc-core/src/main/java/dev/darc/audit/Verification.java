package dev.darc.audit;

import java.util.List;

/**
 * What an audit found.
 *
 * @param events how many were checked, the erased ones included
 * @param faults the first bad event of each damaged stream, up to a hundred
 */
public record Verification(long streams, long events, long erased, List<Fault> faults) {
  public Verification {
    faults = List.copyOf(faults);
  }

  /** One break in the record. A fault of the manifest itself is at the stream {@code manifest}. */
  public record Fault(String stream, long position, String problem) {
    @Override
    public String toString() {
      return stream + " at " + position + ": " + problem;
    }
  }

  public boolean isIntact() {
    return faults.isEmpty();
  }
}
