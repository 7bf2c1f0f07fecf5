/** The {@code simulator} suite: what a simulated message costs, and how that grows with the nodes. */
@NullMarked
package dev.contend.suites.simulator;

import org.jspecify.annotations.NullMarked;
