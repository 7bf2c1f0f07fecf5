package dev.contend.harness.report.chart;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.contend.harness.format.write.FileNames;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.chart.Chart.Kind;
import dev.contend.harness.report.text.DisplayNames;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gathers the entries that belong in one chart: the contenders of a benchmark, or else the methods of a class. */
final class ChartGroups {
    /** Entries in one unit, and what their keys have in common. */
    record Group(ResultKey key, String title, List<ChartPoint> entries) {
        Heading heading(String prefix, Kind kind, String subject) {
            return new Heading(prefix + "_" + FileNames.of(key), kind, title + subject);
        }
    }

    private final DisplayNames names;
    private final String versus;

    ChartGroups(DisplayNames names, String versus) {
        this.names = names;
        this.versus = versus;
    }

    static UnaryOperator<ResultKey> without(boolean threads, boolean cores) {
        return key -> new ResultKey(
                key.benchmark(), key.mode(), threads ? null : key.threads(), cores ? null : key.cores(), key.params());
    }

    static <K> Collection<List<ChartPoint>> gather(Stream<ChartPoint> entries, Function<ChartPoint, K> key) {
        return entries.collect(groupingBy(key, LinkedHashMap::new, toList())).values();
    }

    /** {@code trim} takes from a key what varies within a chart. */
    Stream<Group> of(Stream<ChartPoint> entries, UnaryOperator<ResultKey> trim) {
        return gather(entries, point -> {
                    ResultKey key = trim.apply(point.key().without(versus));
                    return List.of(
                            point.isContender() ? key : forClass(key),
                            point.metric().unit());
                })
                .stream()
                .map(members -> group(trim.apply(members.getFirst().key().without(versus)), members));
    }

    /** Names a group after its benchmark, or after its class if it has several. */
    Group group(ResultKey key, List<ChartPoint> members) {
        String title = names.of(key);
        if (members.stream().allMatch(member -> member.key().benchmark().equals(key.benchmark()))) {
            return new Group(key, title, members);
        }
        String method = method(key);
        String benchmark = DisplayNames.printable(
                title.startsWith(DisplayNames.printable(key.benchmark())) ? key.benchmark() : key.shortName());
        String owner = benchmark.substring(0, benchmark.length() - method.length());
        return new Group(
                forClass(key),
                (owner.isEmpty() ? "Benchmarks" : owner.substring(0, owner.length() - 1))
                        + title.substring(benchmark.length()),
                members);
    }

    /** What all the entries' keys agree on, under the first one's benchmark. */
    static ResultKey common(List<ChartPoint> entries) {
        ResultKey first = entries.getFirst().key();
        var params = new TreeMap<>(first.params());
        entries.forEach(
                point -> params.entrySet().retainAll(point.key().params().entrySet()));
        return new ResultKey(
                first.benchmark(),
                first.mode(),
                entries.stream().map(ChartPoint::threads).distinct().count() == 1 ? first.threads() : null,
                entries.stream().map(ChartPoint::cores).distinct().count() == 1 ? first.cores() : null,
                params);
    }

    /** A row's label: its method, and what the title does not say of it. */
    static String label(ChartPoint point, ResultKey common) {
        ResultKey key = point.key();
        var params = new TreeMap<>(key.params());
        params.keySet().removeAll(common.params().keySet());
        var rest = new ResultKey(
                "",
                key.mode(),
                common.threads() == null ? key.threads() : null,
                common.cores() == null ? key.cores() : null,
                params);
        String settings = DisplayNames.printable(rest.describe());
        return key.benchmark().equals(common.benchmark()) && !settings.isEmpty()
                ? settings.replaceFirst("^,? ", "")
                : method(key) + settings;
    }

    private static String method(ResultKey key) {
        return DisplayNames.printable(key.benchmark().substring(key.benchmark().lastIndexOf('.') + 1));
    }

    private static ResultKey forClass(ResultKey key) {
        return new ResultKey(ChartPoint.className(key) + ".", key.mode(), key.threads(), key.cores(), key.params());
    }
}
