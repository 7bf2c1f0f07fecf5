/** The workloads and the checker of elections. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.election;

import org.jspecify.annotations.NullMarked;
