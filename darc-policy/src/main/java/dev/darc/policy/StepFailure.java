package dev.darc.policy;

/**
 * A step that did not come to what it expected.
 *
 * @param number its position in the scenario, from 1
 * @param step what it does, such as {@code call pay}
 * @param expected {@code ALLOW}, or a reason and any rule
 * @param actual in the same form
 * @param explanation the author's text of the refusal; empty if there was none
 */
public record StepFailure(
    Place place, int number, String step, String expected, String actual, String explanation) {
  @Override
  public String toString() {
    return "%s: step %d, %s: expected %s, but got %s%s"
        .formatted(
            place, number, step, expected, actual, explanation.isEmpty() ? "" : ": " + explanation);
  }
}
