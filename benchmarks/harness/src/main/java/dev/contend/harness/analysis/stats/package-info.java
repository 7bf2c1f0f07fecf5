/** Ratios and rankings. The fork is the unit, and all work is on logarithms, since noise multiplies. */
@NullMarked
package dev.contend.harness.analysis.stats;

import org.jspecify.annotations.NullMarked;
