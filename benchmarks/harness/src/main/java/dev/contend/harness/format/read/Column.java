package dev.contend.harness.format.read;

import java.text.Normalizer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns of JMH's tables and of ours, other than parameters. */
enum Column {
    BENCHMARK,
    MODE,
    THREADS,
    CORES,
    METRIC,
    SAMPLES,
    FORKS,
    PRIOR,
    SCORE,
    ERROR,
    LOW,
    HIGH,
    UNIT,
    BETTER;

    /** By any of the titles that JMH has used. A remark in brackets after the title does not count. */
    static @Nullable Column titled(String title) {
        String name = Normalizer.normalize(title, Normalizer.Form.NFKC)
                .split("[(\\[]", 2)[0]
                .toLowerCase(Locale.ROOT);
        return switch (name.replaceAll("[^a-z0-9.:]", "")) {
            case "benchmark", "benchmarks", "benchmarkname" -> BENCHMARK;
            case "mode" -> MODE;
            case "threads", "thr" -> THREADS;
            case "cores" -> CORES;
            case "metric" -> METRIC;
            case "samples", "cnt", "count" -> SAMPLES;
            case "forks" -> FORKS;
            case "prior" -> PRIOR;
            case "score", "mean" -> SCORE;
            case "error", "scoreerror", "meanerror" -> ERROR;
            case "low" -> LOW;
            case "high" -> HIGH;
            case "unit", "units" -> UNIT;
            case "better" -> BETTER;
            default -> null;
        };
    }
}
