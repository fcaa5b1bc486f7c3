/** Contracts: the immutable terms under which an agent acts, which delegation can only narrow. */
@NullMarked
package dev.darc.contract;

import org.jspecify.annotations.NullMarked;
