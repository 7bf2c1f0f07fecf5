/** Reads results, ours and JMH's, in the forms in which people keep them. */
@NullMarked
package dev.contend.harness.format.read;

import org.jspecify.annotations.NullMarked;
