/** The suite {@code fiber}. A contender supplies loops that switch, create and park; the workloads count and verify. */
@NullMarked
package dev.contend.suites.fiber;

import org.jspecify.annotations.NullMarked;
