/** Policy and scenario files, and conditions in CEL. */
@NullMarked
package dev.darc.policy;

import org.jspecify.annotations.NullMarked;
