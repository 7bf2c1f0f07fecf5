/** The workloads and the checker for deadlock. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.deadlock;

import org.jspecify.annotations.NullMarked;
