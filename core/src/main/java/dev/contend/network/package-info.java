/** Distributed algorithms on threads: a {@link dev.contend.network.Cluster} of nodes that share locks, and a {@link dev.contend.network.ThreadedNetwork} that runs an experiment in real time. */
@NullMarked
package dev.contend.network;

import org.jspecify.annotations.NullMarked;
