/** The {@code mapreduce} suite: data-parallel problems, solved by Contend, by parallel streams and by a loop. */
@NullMarked
package dev.contend.suites.mapreduce;

import org.jspecify.annotations.NullMarked;
