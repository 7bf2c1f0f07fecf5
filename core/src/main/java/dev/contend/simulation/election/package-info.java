/** The workloads and the checker of elections. */
@NullMarked
package dev.contend.simulation.election;

import org.jspecify.annotations.NullMarked;
