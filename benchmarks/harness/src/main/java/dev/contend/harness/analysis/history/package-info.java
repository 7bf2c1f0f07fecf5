/** Finds the steps and drifts in each series of scores. */
@NullMarked
package dev.contend.harness.analysis.history;

import org.jspecify.annotations.NullMarked;
