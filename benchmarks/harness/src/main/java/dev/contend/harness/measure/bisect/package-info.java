/** Finds the commit at which a benchmark became slower. */
@NullMarked
package dev.contend.harness.measure.bisect;

import org.jspecify.annotations.NullMarked;
