/** Runs a distributed algorithm in seeded, virtual time. {@link dev.contend.simulation.Simulator} takes an {@link dev.contend.simulation.Experiment}, which is a workload with its checker, and {@link dev.contend.simulation.NetworkConditions}. */
@NullMarked
package dev.contend.simulation;

import org.jspecify.annotations.NullMarked;
