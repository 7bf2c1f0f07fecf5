/** The workloads and the checker of mutual exclusion. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.mutex;

import org.jspecify.annotations.NullMarked;
