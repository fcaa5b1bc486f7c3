/** Reading and verifying a journal. */
@NullMarked
package dev.darc.audit;

import org.jspecify.annotations.NullMarked;
