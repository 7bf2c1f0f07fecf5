/** The {@code node} command. */
@NullMarked
package dev.contend.cli.node;

import org.jspecify.annotations.NullMarked;
