/** The suites {@code dmutex}, {@code election} and {@code deadlock}, which run {@code core}'s experiments on a network. */
@NullMarked
package dev.contend.suites.distributed;

import org.jspecify.annotations.NullMarked;
