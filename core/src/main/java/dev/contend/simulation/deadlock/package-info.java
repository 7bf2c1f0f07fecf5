/** The workloads and the checker for deadlock. */
@NullMarked
package dev.contend.simulation.deadlock;

import org.jspecify.annotations.NullMarked;
