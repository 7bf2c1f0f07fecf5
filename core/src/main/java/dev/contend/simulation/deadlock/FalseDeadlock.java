package dev.contend.simulation.deadlock;

import dev.contend.protocol.Message;
import java.util.List;

/**
 * The checker's note on a cycle that a detector has just announced, and that is none.
 *
 * @param believed the cycle
 * @param truth what its members truly wait for
 */
public record FalseDeadlock(List<WaitForEdge> believed, List<WaitForEdge> truth) implements Message {}
