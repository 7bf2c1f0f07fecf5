/** Finds the runs of a history among files and folders as people keep them. */
@NullMarked
package dev.contend.harness.format.history;

import org.jspecify.annotations.NullMarked;
