/** The {@code ipc} suite: one exchange of messages between fibers, between threads and between JVMs. */
@NullMarked
package dev.contend.suites.ipc;

import org.jspecify.annotations.NullMarked;
