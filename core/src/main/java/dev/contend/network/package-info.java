/** Distributed algorithms at work: a {@link dev.contend.network.Cluster} of nodes that share locks by sending messages. */
@NullMarked
package dev.contend.network;

import org.jspecify.annotations.NullMarked;
