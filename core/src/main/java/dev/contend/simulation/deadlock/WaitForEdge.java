package dev.contend.simulation.deadlock;

/** An edge of a fixed wait-for graph, between two nodes. */
public record WaitForEdge(int waiter, int holder) {}
