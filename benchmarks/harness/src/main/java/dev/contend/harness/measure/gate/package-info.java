/** Measures two versions against each other, running and comparing in turns until all is decided or the time is spent. */
@NullMarked
package dev.contend.harness.measure.gate;

import org.jspecify.annotations.NullMarked;
