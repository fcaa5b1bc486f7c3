/** The one immutable JSON value type, with exact numbers, that arguments, facts and events use. */
@NullMarked
package dev.darc.json;

import org.jspecify.annotations.NullMarked;
