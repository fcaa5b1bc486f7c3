/**
 * The Gateway: admitting, running and settling tool calls, and approving those that wait. Not API.
 */
@NullMarked
package dev.darc.internal.gateway;

import org.jspecify.annotations.NullMarked;
