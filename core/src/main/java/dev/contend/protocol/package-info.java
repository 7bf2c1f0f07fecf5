/** What a distributed algorithm is: a {@link dev.contend.protocol.Node} with no threads, clock or sockets, only a {@link dev.contend.protocol.Context}. So one class runs on every network. */
@NullMarked
package dev.contend.protocol;

import org.jspecify.annotations.NullMarked;
