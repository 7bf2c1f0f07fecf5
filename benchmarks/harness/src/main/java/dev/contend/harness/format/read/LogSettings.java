package dev.contend.harness.format.read;

import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The latest of the lines {@code # Name: value} with which a log announces each benchmark. */
final class LogSettings {
    private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
    private static final Pattern BATCH = Pattern.compile("(\\d{1,9}) calls per");
    private static final Pattern NEXT_PARAM = Pattern.compile(", (?=[\\p{L}_$][\\p{L}\\p{N}_$]*+ = ?)");

    private final Map<String, String> values = new HashMap<>();

    void set(String name, String value) {
        values.put(name, value);
    }

    void announce(String benchmark) {
        values.put("Benchmark", benchmark);
        values.remove("Parameters");
    }

    /** Null if the line with the mode is missing. */
    @Nullable
    ResultKey key(FileLocation place) {
        String mode = get("Benchmark mode").split(",", 2)[0].strip();
        if (mode.isEmpty() || get("Benchmark").isEmpty()) {
            return null;
        }
        var params = new HashMap<String, String>();
        for (String param : NEXT_PARAM.split(get("Parameters").replaceAll("^[({]|[)}]$", ""), -1)) {
            String[] parts = param.split(" ?= ?", 2);
            if (parts.length == 2) {
                params.put(parts[0], parts[1]);
            }
        }
        int threads = count("Threads");
        return new ResultKey(
                get("Benchmark"), ForeignMetrics.mode(mode, place), threads == 0 ? null : threads, null, params);
    }

    int iterations() {
        return count("Measurement");
    }

    /** Null if the log does not name the JDK. */
    @Nullable
    Setup setup() {
        String[] vm = get("VM version").split(", ", -1);
        if (!vm[0].startsWith("JDK ")) {
            return null;
        }
        String options = get("VM options");
        return new Setup(
                get("JMH version").split(" ", 2)[0],
                vm[0].substring("JDK ".length()),
                vm.length > 2 ? vm[1] : "",
                vm.length > 1 ? vm[vm.length - 1].replaceFirst("^VM ", "") : "",
                options.isEmpty() || options.equals("<none>") ? List.of() : List.of(options.split(" (?=-)")),
                count("Warmup"),
                Setups.time(get("Warmup")),
                batch("Warmup"),
                Setups.time(get("Measurement")),
                batch("Measurement"));
    }

    private int count(String name) {
        var count = COUNT.matcher(get(name));
        return count.lookingAt() ? Integer.parseInt(count.group()) : 0;
    }

    private int batch(String name) {
        var batch = BATCH.matcher(get(name));
        return batch.find() ? Integer.parseInt(batch.group(1)) : 1;
    }

    private String get(String name) {
        return values.getOrDefault(name, "");
    }
}
