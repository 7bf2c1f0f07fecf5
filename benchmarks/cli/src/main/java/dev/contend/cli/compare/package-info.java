/** The {@code compare} command. */
@NullMarked
package dev.contend.cli.compare;

import org.jspecify.annotations.NullMarked;
