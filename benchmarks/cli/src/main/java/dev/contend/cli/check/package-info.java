/** The {@code check} command. */
@NullMarked
package dev.contend.cli.check;

import org.jspecify.annotations.NullMarked;
