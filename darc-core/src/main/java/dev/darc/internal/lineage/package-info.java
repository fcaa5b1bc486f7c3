/**
 * Follows data through grants, items and conversations, in either direction, without recursion. Not
 * API.
 */
@NullMarked
package dev.darc.internal.lineage;

import org.jspecify.annotations.NullMarked;
