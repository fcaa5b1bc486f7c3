package dev.darc.internal.task;

/** An upper bound that was charged for work outside a tool call, until its real cost is known. */
public record Hold(long id, Node grant, Charge reserved) {}
