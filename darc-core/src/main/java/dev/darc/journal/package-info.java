/**
 * The append-only, hash-chained record that is both the audit log and the durable state, and the
 * interface that a store implements.
 */
@NullMarked
package dev.darc.journal;

import org.jspecify.annotations.NullMarked;
