package dev.contend.harness.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results read from one file or run folder, or from several together.
 *
 * @param name what to call it in a message
 * @param cpuModel null where it is not stated, as is {@code machineCores}
 * @param warnings what was odd about the input, each a sentence that names its file
 * @param ambiguity why a gate cannot use it, if it has a result more than once; else null
 */
public record Source(
        String name,
        List<Result> results,
        @Nullable String cpuModel,
        @Nullable Integer machineCores,
        List<String> warnings,
        Coverage coverage,
        @Nullable String ambiguity) {

    /** The parameter that keeps apart the repeats of a result, by their file or table. */
    public static final String PARAM = "source";

    /** What it means that a result is not there, from the least doubt to the most. */
    public enum Coverage {
        /** It was not asked for: the run ended, and its failures are listed. */
        WHOLE,
        /** It may have crashed. */
        SCORES_ONLY,
        /** The run or its file stops midway. */
        CUT_SHORT
    }

    public Source {
        results = List.copyOf(results);
        warnings = List.copyOf(warnings);
    }

    public Source(
            String name,
            List<Result> results,
            @Nullable String cpuModel,
            @Nullable Integer machineCores,
            List<String> warnings) {
        this(name, results, cpuModel, machineCores, warnings, Coverage.WHOLE, null);
    }
}
