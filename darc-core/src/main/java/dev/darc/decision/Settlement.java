package dev.darc.decision;

/** How an admitted call ended. */
public enum Settlement {
  /** It stays charged, meets prerequisites, and opens and closes duties. */
  SUCCEEDED,
  /** It threw, perhaps after having an effect. It stays charged. */
  FAILED,
  /** It had no effect. Its cost and its place in call limits are given back. */
  NOTHING_HAPPENED
}
