/** How commands talk to their user: the terminal, progress, exit codes and being stopped. */
@NullMarked
package dev.contend.cli.common;

import org.jspecify.annotations.NullMarked;
