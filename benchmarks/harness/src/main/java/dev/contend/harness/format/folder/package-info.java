/** The folder of a run: what is saved as it goes, and what is needed to resume it. */
@NullMarked
package dev.contend.harness.format.folder;

import org.jspecify.annotations.NullMarked;
