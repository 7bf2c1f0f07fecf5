/** The {@code machine} suite: the costs that no primitive can get under, and the speed-up that none can beat. */
@NullMarked
package dev.contend.suites.machine;

import org.jspecify.annotations.NullMarked;
