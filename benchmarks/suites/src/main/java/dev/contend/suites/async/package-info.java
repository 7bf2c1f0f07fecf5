/** The {@code async} suite: callbacks, fibers and threads on real I/O, and beside a long computation. */
@NullMarked
package dev.contend.suites.async;

import org.jspecify.annotations.NullMarked;
