/** The incident controller: containment, release and reassignment. Not API. */
@NullMarked
package dev.darc.internal.containment;

import org.jspecify.annotations.NullMarked;
