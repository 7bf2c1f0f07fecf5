/** Refusing bad input with a message that helps. */
@NullMarked
package dev.contend.harness.model.input;

import org.jspecify.annotations.NullMarked;
