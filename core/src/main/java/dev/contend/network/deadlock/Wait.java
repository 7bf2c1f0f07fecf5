package dev.contend.network.deadlock;

/** An edge of a fixed wait-for graph, between two nodes. */
public record Wait(int waiter, int holder) {}
