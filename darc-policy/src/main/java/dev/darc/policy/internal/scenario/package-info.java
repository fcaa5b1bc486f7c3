/** Reads the steps of a scenario, and performs them through the public API. */
@NullMarked
package dev.darc.policy.internal.scenario;

import org.jspecify.annotations.NullMarked;
