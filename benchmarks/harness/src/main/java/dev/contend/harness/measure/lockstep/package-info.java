/** Carries out a plan: which forks run together, in what order they take turns, and what their scores add up to. */
@NullMarked
package dev.contend.harness.measure.lockstep;

import org.jspecify.annotations.NullMarked;
