/**
 * The state of one task: its grants, spend, labels and open items. Only the task's events change
 * it, under its stream's lock. Not API.
 */
@NullMarked
package dev.darc.internal.task;

import org.jspecify.annotations.NullMarked;
