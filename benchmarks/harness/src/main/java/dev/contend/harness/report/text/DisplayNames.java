package dev.contend.harness.report.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What a run's cases and contenders are called: briefly, but never two alike, and safe to show. */
public final class DisplayNames {
    /** What could drive a terminal, break a line, reorder the text round it, or is not allowed in XML. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{FFFE}\\x{FFFF}]");

    private final String versus;
    private final Map<String, Set<String>> benchmarksByShortName;
    private final Map<String, Set<Mode>> modesByBenchmark;

    public DisplayNames(Results results) {
        this(results.all().stream().map(Result::key).toList(), results.versus());
    }

    public DisplayNames(List<ResultKey> keys, String versus) {
        this.versus = versus;
        benchmarksByShortName =
                keys.stream().collect(groupingBy(ResultKey::shortName, mapping(ResultKey::benchmark, toSet())));
        modesByBenchmark = keys.stream().collect(groupingBy(ResultKey::benchmark, mapping(ResultKey::mode, toSet())));
    }

    /** Spells out each character that cannot be shown as its Java escape. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
    }

    /** The key's description, with its package or mode where the run needs that to tell it from another. */
    public String of(ResultKey key) {
        String name = key.describe();
        if (benchmarksByShortName.getOrDefault(key.shortName(), Set.of()).size() > 1) {
            name = key.benchmark() + name.substring(key.shortName().length());
        }
        if (modesByBenchmark.getOrDefault(key.benchmark(), Set.of()).size() > 1) {
            name += ", " + key.mode().shortName();
        }
        return printable(name);
    }

    public boolean isContender(Result result) {
        return result.key().params().containsKey(versus);
    }

    /** The value of the parameter that names contenders, or else the benchmark's name. */
    public String contender(Result result) {
        return value(result.key().params().getOrDefault(versus, result.key().shortName()));
    }

    /** A parameter's value, in quotes if it would otherwise not be seen. */
    public static String value(String name) {
        return name.isBlank() ? '"' + printable(name) + '"' : printable(name);
    }
}
