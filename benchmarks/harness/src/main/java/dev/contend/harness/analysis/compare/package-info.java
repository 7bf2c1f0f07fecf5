/** Judges one set of results against another: what matches what, how large each change is, and whether it is real. */
@NullMarked
package dev.contend.harness.analysis.compare;

import org.jspecify.annotations.NullMarked;
