/**
 * Keeps LLM agents inside the authority they were given. Start at {@link dev.darc.Darc}: guard the
 * tool functions that you have, grant a contract, and pass the grant with each call.
 */
@NullMarked
@CheckReturnValue
package dev.darc;

import com.google.errorprone.annotations.CheckReturnValue;
import org.jspecify.annotations.NullMarked;
