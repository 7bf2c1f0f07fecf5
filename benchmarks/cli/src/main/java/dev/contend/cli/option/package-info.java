/** The options that several commands share, and {@code contend.toml}, a project's own settings. */
@NullMarked
package dev.contend.cli.option;

import org.jspecify.annotations.NullMarked;
