/** Ed25519 keys, agent certificates and the trust store. */
@NullMarked
package dev.darc.identity;

import org.jspecify.annotations.NullMarked;
