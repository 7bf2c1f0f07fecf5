package dev.contend.harness.measure.gate;

import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.RunState;
import dev.contend.harness.measure.lockstep.Runner;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Source;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * One of the two versions: what it is to measure, how to start its forks, and what they have scored.
 *
 * @param launchers by entry, since the base runs the benchmarks that it lacks on another class path
 */
public record CheckedVersion(
        String name,
        Plan plan,
        Function<PlanEntry, ForkLauncher> launchers,
        RunState runState,
        Runner.Listener listener) {

    Heat.Starter starter(PlanEntry entry) {
        return new Heat.Starter(entry, launchers.apply(entry));
    }

    void save(HeatRecord heat) throws IOException {
        runState.add(heat);
        listener.finished(heat);
    }

    Source source() {
        return new Source(name, runState.results().all(), null, null, List.of());
    }
}
