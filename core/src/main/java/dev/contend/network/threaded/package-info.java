/** A network on which each node is a process with a mailbox. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.threaded;

import org.jspecify.annotations.NullMarked;
