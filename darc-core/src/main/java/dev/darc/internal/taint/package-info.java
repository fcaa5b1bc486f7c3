/** A label together with the reasons why it rose. Not API. */
@NullMarked
package dev.darc.internal.taint;

import org.jspecify.annotations.NullMarked;
