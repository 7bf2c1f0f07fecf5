/**
 * How every primitive waits. {@link dev.contend.internal.Waiter} parks, times out and answers interrupts; {@link dev.contend.internal.SpinPolicy} decides how long to spin or yield beforehand; {@link dev.contend.internal.WaitQueue} keeps waiters in line. No
 * other package parks, yields or spins by itself. The package is not exported and may change in any release.
 */
@NullMarked
package dev.contend.internal;

import org.jspecify.annotations.NullMarked;
