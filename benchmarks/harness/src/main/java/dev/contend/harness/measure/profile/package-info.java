/** Profiles both sides of a regression, in forks of their own. */
@NullMarked
package dev.contend.harness.measure.profile;

import org.jspecify.annotations.NullMarked;
