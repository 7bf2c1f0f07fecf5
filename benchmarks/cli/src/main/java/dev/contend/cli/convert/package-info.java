/** The {@code convert} command. */
@NullMarked
package dev.contend.cli.convert;

import org.jspecify.annotations.NullMarked;
