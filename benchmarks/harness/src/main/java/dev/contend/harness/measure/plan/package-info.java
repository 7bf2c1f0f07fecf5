/** Turns options, suites and a jar's benchmarks into the list of what to measure. It starts nothing. */
@NullMarked
package dev.contend.harness.measure.plan;

import org.jspecify.annotations.NullMarked;
