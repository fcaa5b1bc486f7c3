/**
 * Transactions over streams: decide on cached state, append on condition, retry on conflict. Not
 * API.
 */
@NullMarked
package dev.darc.internal.stream;

import org.jspecify.annotations.NullMarked;
