/** Writes results in the file formats that other tools read. */
@NullMarked
package dev.contend.harness.format.write;

import org.jspecify.annotations.NullMarked;
