/** The workloads and the checker of mutual exclusion. */
@NullMarked
package dev.contend.simulation.mutex;

import org.jspecify.annotations.NullMarked;
