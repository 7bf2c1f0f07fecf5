/** Ways to ignore, detect, prevent and avoid deadlock. {@link dev.contend.protocol.deadlock.DeadlockStrategy} lists them. */
@NullMarked
package dev.contend.protocol.deadlock;

import org.jspecify.annotations.NullMarked;
