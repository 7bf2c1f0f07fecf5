package dev.contend.cli.check;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} takes besides the options of {@code run} and {@code compare}. Whatever was not given is null.
 *
 * @param base a jar, or a git ref
 */
public record CheckOptions(
        @Nullable String base,
        @Nullable Path newJar,
        @Nullable String build,
        @Nullable Boolean all,
        @Nullable Boolean explain) {

    /** These options, with whatever they leave open taken from the others. */
    public CheckOptions orElse(CheckOptions other) {
        return new CheckOptions(
                base == null ? other.base : base,
                newJar,
                build == null ? other.build : build,
                all == null ? other.all : all,
                explain == null ? other.explain : explain);
    }

    public boolean measuresAll() {
        return Boolean.TRUE.equals(all);
    }

    public Gate.Goal goal() {
        return Boolean.FALSE.equals(explain) ? Gate.Goal.VERDICTS : Gate.Goal.VERDICTS_AND_CAUSES;
    }

    /** Refuses, before anything is built, settings under which the gate would measure the wrong thing. */
    public void requireUsable(RunOptions options, Policy policy, Consumer<String> tell) throws IOException {
        boolean gatesOnGc = Stream.concat(
                        policy.metrics().stream(), policy.rules().stream().flatMap(rule -> rule.metrics().stream()))
                .anyMatch(metric -> metric.startsWith("gc."));
        if (gatesOnGc && !options.profilesAllocation()) {
            throw new InputException(
                    "Gating on a gc metric needs JMH's profiler: add --prof gc, or prof = \"gc\" to the settings.");
        }
        GradleSettings.require(this, options, policy, tell);
    }
}
