/**
 * Runs {@code core}'s experiments on nodes in other JVMs, on this host or on others.
 *
 * <p>The nodes of a {@link dev.contend.cluster.JGroupsCluster} form a JGroups group, which carries the protocol's
 * messages. The fork that holds the workload and the checker is no member. It has a connection of its own to each node,
 * so the group does not miss it while it is stopped, and a node knows that it is gone when the connection ends.
 */
@NullMarked
package dev.contend.cluster;

import org.jspecify.annotations.NullMarked;
