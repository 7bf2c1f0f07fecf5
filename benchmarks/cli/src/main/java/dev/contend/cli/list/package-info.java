/** The {@code list} command. */
@NullMarked
package dev.contend.cli.list;

import org.jspecify.annotations.NullMarked;
