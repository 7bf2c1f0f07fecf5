/** The suite {@code process}. A contender supplies a parallel construct and a rendezvous; the workloads use only those. */
@NullMarked
package dev.contend.suites.process;

import org.jspecify.annotations.NullMarked;
