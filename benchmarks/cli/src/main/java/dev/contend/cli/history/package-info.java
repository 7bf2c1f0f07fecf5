/** The {@code history} command. */
@NullMarked
package dev.contend.cli.history;

import org.jspecify.annotations.NullMarked;
