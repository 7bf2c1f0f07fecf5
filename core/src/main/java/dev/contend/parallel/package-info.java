/**
 * Data parallelism: the {@link dev.contend.parallel.MapReduce} chain and vector statements on a {@link
 * dev.contend.parallel.Slice}, both run by {@link dev.contend.parallel.Workers}, and the {@link
 * dev.contend.parallel.Pipeline} of processes.
 */
@NullMarked
package dev.contend.parallel;

import org.jspecify.annotations.NullMarked;
