/** The {@code run} command, and the planning and resuming that {@code check} shares with it. */
@NullMarked
package dev.contend.cli.run;

import org.jspecify.annotations.NullMarked;
