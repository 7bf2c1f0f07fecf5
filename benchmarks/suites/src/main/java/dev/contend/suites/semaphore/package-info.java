/** The {@code semaphore} suite: two workloads, written against {@link dev.contend.suites.semaphore.SemaphoreAdapter}. */
@NullMarked
package dev.contend.suites.semaphore;

import org.jspecify.annotations.NullMarked;
