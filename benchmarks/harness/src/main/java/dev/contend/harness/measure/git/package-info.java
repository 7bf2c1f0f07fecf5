/** Gets the two jars that {@code check} compares: from git, by the project's own build. */
@NullMarked
package dev.contend.harness.measure.git;

import org.jspecify.annotations.NullMarked;
