package dev.contend.harness.model.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.contend.harness.model.ResultKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code run.json}: how a run was made. It is safe to publish, having no path of the machine and no host in
 * it. What a file does not state is null or empty.
 *
 * @param options by the key of each option: its value, the list of its values, or for {@code params} those of each name
 */
public record RunManifest(
        @Nullable Integer formatVersion,
        @Nullable String started,
        @Nullable String commit,
        @Nullable Boolean uncommittedChanges,
        @Nullable Long seed,
        @Nullable Map<String, ?> options,
        @Nullable Jdk jdk,
        @Nullable String jmhVersion,
        @Nullable String system,
        @Nullable String cpuModel,
        @Nullable Integer cores,
        @Nullable Boolean coresConfined,
        @Nullable Boolean waitingForksStopped,
        @Nullable Boolean complete,
        List<HeatEntry> heats,
        List<FailureEntry> failures,
        List<WarningEntry> warnings) {
    public static final int FORMAT_VERSION = 1;

    public record Jdk(
            @Nullable String version,
            @Nullable String vmName,
            @Nullable String vmVersion) {}

    /** A result's key as the file has it, among the other members of an entry. */
    public record Key(
            String benchmark,
            String mode,
            @Nullable Integer threads,
            @Nullable Integer cores,
            Map<String, String> params) {
        public Key {
            benchmark = Objects.requireNonNullElse(benchmark, "");
            mode = Objects.requireNonNullElse(mode, "");
            params = Objects.requireNonNullElse(params, Map.of());
        }

        public static Key of(ResultKey key) {
            return new Key(key.benchmark(), key.mode().shortName(), key.threads(), key.cores(), key.params());
        }
    }

    /** Its round is counted from 1. */
    public record HeatEntry(int heat, @JsonUnwrapped Key key, int round, List<String> contenders) {}

    /** Its detail is the file that has the stack trace, if a fork left one. */
    public record FailureEntry(
            @JsonUnwrapped Key key,
            @Nullable String cause,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String detail) {}

    public record WarningEntry(@JsonUnwrapped Key key, String warning) {}

    public RunManifest {
        heats = Objects.requireNonNullElse(heats, List.of());
        failures = Objects.requireNonNullElse(failures, List.of());
        warnings = Objects.requireNonNullElse(warnings, List.of());
    }

    /** The value of an option that takes one, as text. */
    public Optional<String> option(RunOption<?> option) {
        return options == null ? Optional.empty() : text(options.get(option.key()));
    }

    /** Empty unless the value is a single one. */
    public static Optional<String> text(@Nullable Object value) {
        return value == null || value instanceof List || value instanceof Map
                ? Optional.empty()
                : Optional.of(value.toString());
    }
}
