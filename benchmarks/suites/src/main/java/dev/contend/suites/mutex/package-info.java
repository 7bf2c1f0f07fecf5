/** The {@code mutex} suite: one workload, written against {@link dev.contend.suites.mutex.LockAdapter}, and an adapter for each kind of lock. */
@NullMarked
package dev.contend.suites.mutex;

import org.jspecify.annotations.NullMarked;
