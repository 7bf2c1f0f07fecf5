/**
 * Processes and their constructors: {@link dev.contend.process.Seq}, {@link dev.contend.process.Par} and {@link
 * dev.contend.process.Fork}. One {@link dev.contend.process.Execution} says whether they are fibers or threads.
 */
@NullMarked
package dev.contend.process;

import org.jspecify.annotations.NullMarked;
