/**
 * Code that takes turns instead of running in parallel: {@link dev.contend.fiber.Fiber}s in a {@link
 * dev.contend.fiber.FiberGroup}, {@link dev.contend.fiber.Coroutine}s, and callbacks.
 */
@NullMarked
package dev.contend.fiber;

import org.jspecify.annotations.NullMarked;
