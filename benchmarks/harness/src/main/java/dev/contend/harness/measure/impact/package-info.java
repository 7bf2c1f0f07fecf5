/** Change impact analysis: which benchmarks can run anything that differs between two builds. */
@NullMarked
package dev.contend.harness.measure.impact;

import org.jspecify.annotations.NullMarked;
