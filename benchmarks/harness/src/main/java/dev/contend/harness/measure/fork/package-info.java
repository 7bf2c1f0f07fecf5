/** Starts the JVMs that hold the user's code, talks to the agent in them, and supervises each by its process id. */
@NullMarked
package dev.contend.harness.measure.fork;

import org.jspecify.annotations.NullMarked;
