package dev.darc.internal.check;

import dev.darc.internal.control.Control;
import dev.darc.internal.task.Node;
import dev.darc.internal.task.Task;
import java.time.Instant;

/** The state that a call is judged in. */
public record Situation(Task task, Node grant, Control control, Instant now) {}
