package dev.contend.harness.format.read;

import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Keeps apart the results that were found more than once. They are never pooled: nothing in a file shows that two runs
 * measured the same thing, and their mean would be a score that nobody measured.
 */
final class Repeats {
    private final List<Result> results = new ArrayList<>();
    private final List<String> repeated = new ArrayList<>();

    /** @param origin the table or file, as the value of {@link Source#PARAM} */
    record Occurrence(Result result, FileLocation place, String origin) {}

    Repeats(List<Occurrence> all, Consumer<String> warn) {
        var byKey = all.stream()
                .collect(Collectors.groupingBy(each -> each.result.key(), LinkedHashMap::new, Collectors.toList()));
        byKey.forEach((key, same) -> {
            Occurrence first = same.getFirst();
            if (same.size() == 1) {
                results.add(first.result);
                return;
            }
            String again = same.getLast().place.says(key.describe() + " is also at " + first.place);
            if (same.stream().map(each -> measurement(each.result)).distinct().count() == 1) {
                results.add(first.result);
                warn.accept(again + ", with the same numbers, and counts once.");
            } else {
                same.forEach(each -> results.add(each.result.from(each.origin)));
                repeated.add(again + ".");
            }
        });
        first().ifPresent(repeat -> warn.accept(repeat + " Results that recur (" + repeated.size()
                + ") are kept apart by the parameter '" + Source.PARAM + "'."));
    }

    List<Result> results() {
        return results;
    }

    /** A sentence on the first result that was kept apart. */
    Optional<String> first() {
        return repeated.stream().findFirst();
    }

    /** Equal for copies of one measurement, even where one is a log that rounded it to three decimals. */
    private static List<?> measurement(Result result) {
        Metric primary = result.primary().orElse(null);
        if (primary == null) {
            return List.of();
        }
        if (primary.forks().isEmpty()) {
            return result.metrics();
        }
        var values = new ArrayList<Object>(List.of(primary.unit()));
        for (ForkScore fork : primary.forks()) {
            long hash = 0;
            for (double value : fork.iterations().isEmpty() ? List.of(fork.score()) : fork.iterations()) {
                // Below 1, three decimals are too few to tell two measurements apart.
                hash = hash * 1_000_003 + Double.doubleToLongBits(value < 1 ? value : Math.rint(value * 1000));
            }
            values.add(hash);
        }
        return values;
    }
}
