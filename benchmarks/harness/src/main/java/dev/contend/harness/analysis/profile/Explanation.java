package dev.contend.harness.analysis.profile;

import dev.contend.harness.model.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a regressed benchmark spends its extra time. Only what is beyond the noise is named.
 *
 * @param causes methods, in nanoseconds for each operation, the largest change first
 * @param blocking the nanoseconds for each operation in which the benchmark's threads do not run
 * @param allocation bytes for each operation
 * @param flameGraph null if it was not profiled
 * @param remark why no method is named; else empty
 */
public record Explanation(
        List<Cause> causes,
        @Nullable Cause blocking,
        @Nullable Cause allocation,
        @Nullable FlameNode flameGraph,
        String remark) {

    /** Its change is {@code candidate - base}. */
    public record Cause(String name, double base, double candidate, Estimate change) {}

    public static Explanation none(String why) {
        return new Explanation(List.of(), null, null, null, why);
    }
}
