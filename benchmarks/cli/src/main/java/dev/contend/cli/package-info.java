/** The {@code contend} command: its entry point, with a package for each subcommand. */
@NullMarked
package dev.contend.cli;

import org.jspecify.annotations.NullMarked;
