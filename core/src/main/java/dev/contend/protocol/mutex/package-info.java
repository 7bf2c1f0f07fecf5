/** Distributed mutual exclusion. {@link dev.contend.protocol.mutex.MutexAlgorithm} lists the algorithms. */
@NullMarked
package dev.contend.protocol.mutex;

import org.jspecify.annotations.NullMarked;
