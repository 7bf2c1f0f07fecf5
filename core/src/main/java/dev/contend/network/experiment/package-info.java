/** What every network runs: an {@link dev.contend.network.experiment.Experiment}, which is a workload with its checker. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.experiment;

import org.jspecify.annotations.NullMarked;
