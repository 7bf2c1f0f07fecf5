/** {@code contend bisect}. */
@NullMarked
package dev.contend.cli.bisect;

import org.jspecify.annotations.NullMarked;
