/** The {@code barrier} suite: one workload, written against {@link dev.contend.suites.barrier.BarrierParty}, and the contenders. */
@NullMarked
package dev.contend.suites.barrier;

import org.jspecify.annotations.NullMarked;
