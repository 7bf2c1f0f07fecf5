package dev.contend.harness.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.contend.harness.model.input.InputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds each result's counterpart on the other side. */
public final class Matching {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,30}(\\.\\d{1,30})?([eE][+-]?\\d{1,3})?");

    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([,.'’\\h])\\d{3}(?:\\1\\d{3}){0,9}(?:[.,]\\d+)?");

    private Matching() {}

    /** At least one side is there. */
    public record Match(@Nullable Result base, @Nullable Result candidate) {
        /** All that either side knows: the longer name, and the threads and cores if one states them. */
        public ResultKey key() {
            if (base == null || candidate == null) {
                return requireNonNull(base == null ? candidate : base).key();
            }
            ResultKey old = base.key();
            ResultKey now = candidate.key();
            return new ResultKey(
                    old.benchmark().length() > now.benchmark().length() ? old.benchmark() : now.benchmark(),
                    now.mode(),
                    now.threads() == null ? old.threads() : now.threads(),
                    now.cores() == null ? old.cores() : now.cores(),
                    now.params());
        }
    }

    /**
     * Equal keys match first. Among the rest a shortened name fits its full one, and threads or cores that one side
     * does not state fit any, provided that only one result fits.
     */
    public static List<Match> of(Source base, Source candidate) {
        var unmatched = new LinkedHashMap<ResultKey, Result>();
        base.results().forEach(result -> unmatched.put(result.key(), result));
        var counterparts = new HashMap<ResultKey, Result>();
        var rest = new ArrayList<Result>();
        for (Result result : candidate.results()) {
            Result equal = unmatched.remove(result.key());
            if (equal == null) {
                rest.add(result);
            } else {
                counterparts.put(result.key(), equal);
            }
        }

        for (char decimalMark : new char[] {'.', ','}) {
            Function<Result, ResultKey> outline = result -> outline(result.key(), decimalMark);
            Map<ResultKey, List<Result>> olds = unmatched.values().stream().collect(groupingBy(outline));
            Map<ResultKey, List<Result>> news = rest.stream().collect(groupingBy(outline));
            for (Result result : rest) {
                onlyFit(result, candidate, olds.getOrDefault(outline.apply(result), List.of()), base)
                        .filter(old -> onlyFit(old, base, news.getOrDefault(outline.apply(old), List.of()), candidate)
                                .equals(Optional.of(result)))
                        .ifPresent(old -> {
                            counterparts.put(result.key(), old);
                            unmatched.remove(old.key());
                        });
            }
            rest.removeIf(result -> counterparts.containsKey(result.key()));
        }
        return Stream.concat(
                        candidate.results().stream().map(result -> new Match(counterparts.get(result.key()), result)),
                        unmatched.values().stream().map(result -> new Match(result, null)))
                .toList();
    }

    /** Throws if several fit. */
    private static Optional<Result> onlyFit(Result result, Source home, List<Result> others, Source away) {
        var namesakes =
                others.stream().filter(other -> fit(result.key(), other.key())).toList();
        var fitting = namesakes.stream()
                .filter(each -> namesakes.stream()
                        .noneMatch(other -> BenchmarkNames.isCloser(
                                result.key().benchmark(),
                                other.key().benchmark(),
                                each.key().benchmark())))
                .toList();
        if (fitting.size() > 1) {
            throw new InputException(
                    home.name() + ": " + inFull(result) + " is ambiguous: in " + away.name() + " it fits both '"
                            + inFull(fitting.get(0)) + "' and '" + inFull(fitting.get(1))
                            + "'.\nCompare files that state full names and threads, as JMH's JSON and CSV do.");
        }
        return fitting.stream().findFirst();
    }

    private static boolean fit(ResultKey one, ResultKey other) {
        return (BenchmarkNames.fits(one.benchmark(), other.benchmark())
                        || BenchmarkNames.fits(other.benchmark(), one.benchmark()))
                && agree(one.threads(), other.threads())
                && agree(one.cores(), other.cores());
    }

    private static boolean agree(@Nullable Integer one, @Nullable Integer other) {
        return one == null || other == null || one.equals(other);
    }

    /** What two results must share to fit at all. */
    private static ResultKey outline(ResultKey key, char decimalMark) {
        var params = new HashMap<String, String>();
        key.params().forEach((name, value) -> params.put(name, asTyped(value, decimalMark)));
        return new ResultKey(
                key.benchmark().substring(key.benchmark().lastIndexOf('.') + 1), key.mode(), null, null, params);
    }

    /** A spreadsheet saves 1.0 as 1, 1000 as 1,000 or 1.000, and true as TRUE. */
    private static String asTyped(String value, char decimalMark) {
        Matcher grouped = GROUPED.matcher(value);
        boolean hasGroups = grouped.matches() && grouped.group(1).charAt(0) != decimalMark;
        String plain = (hasGroups ? value.replace(grouped.group(1), "") : value).replace(decimalMark, '.');
        if (NUMBER.matcher(plain).matches()) {
            return new BigDecimal(plain).stripTrailingZeros().toString();
        }
        return value.equals("TRUE") || value.equals("FALSE") ? value.toLowerCase(Locale.ROOT) : value;
    }

    private static String inFull(Result result) {
        return result.key().benchmark()
                + result.key().describe().substring(result.key().shortName().length());
    }
}
