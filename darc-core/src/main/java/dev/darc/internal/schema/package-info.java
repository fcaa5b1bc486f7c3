/** JSON Schema over DARC's own values. Not API. */
@NullMarked
package dev.darc.internal.schema;

import org.jspecify.annotations.NullMarked;
