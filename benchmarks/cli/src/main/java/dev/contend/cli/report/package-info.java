/** The {@code report} command, and the writing of reports for the other commands. */
@NullMarked
package dev.contend.cli.report;

import org.jspecify.annotations.NullMarked;
