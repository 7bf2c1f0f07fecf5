/** {@code contend comment}. */
@NullMarked
package dev.contend.cli.comment;

import org.jspecify.annotations.NullMarked;
