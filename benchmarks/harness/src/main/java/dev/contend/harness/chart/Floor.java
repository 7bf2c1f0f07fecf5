package dev.contend.harness.chart;

import dev.contend.harness.compare.Units;
import dev.contend.harness.report.Figures;
import dev.contend.harness.result.Direction;
import dev.contend.harness.result.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** What the {@code machine} suite measured, as reference lines in the charts of the benchmarks that pay the same price. */
final class Floor {
    static final String SUITES = "dev.contend.suites.";

    private static final String MACHINE = SUITES + "machine.MachineBenchmark.";

    /** Their every operation takes a lock that all share. */
    private static final Set<String> LOCKING = Set.of(SUITES + "mutex.MutexBenchmark.throughput");

    /** How many times in a row one thread tells another, for one operation of the score and for one latency. */
    private record HandOvers(int score, int latency) {}

    private static final Map<String, HandOvers> HANDING_OVER = Map.of(
            SUITES + "semaphore.SemaphoreBenchmark.relay", new HandOvers(1, 1),
            SUITES + "event.EventBenchmark.broadcast", new HandOvers(0, 1),
            SUITES + "barrier.BarrierBenchmark.phases", new HandOvers(1, 0),
            SUITES + "channel.ChannelBenchmark.pingPong", new HandOvers(1, 2),
            SUITES + "ipc.IpcBenchmark.roundTrip", new HandOvers(2, 2));

    /** A line further than this factor beyond the scores would flatten them. */
    private static final double LINEAR_REACH = 3;

    private static final double LOGARITHMIC_REACH = 100;

    record Price(String name, double nanos) {
        String label() {
            return "floor: " + name + ", " + Figures.nanos(nanos);
        }
    }

    private final List<Entry> machine;

    Floor(List<Entry> entries) {
        machine = entries.stream()
                .filter(entry -> entry.key().benchmark().startsWith(MACHINE) && entry.value() > 0)
                .toList();
    }

    /** Draws what applies to all the entries on the axis of their scores, which is {@code xAxis} or {@code yAxis}. */
    void addToScores(Sketch sketch, List<Entry> entries, String side, ObjectNode axis) {
        Metric metric = entries.getFirst().metric();
        if (!metric.name().equals(Metric.PRIMARY)) {
            return;
        }
        boolean rate = metric.better() == Direction.HIGHER;
        var scores = entries.stream().mapToDouble(Entry::value).summaryStatistics();
        double reach = Axes.isLogarithmic(axis) ? LOGARITHMIC_REACH : LINEAR_REACH;
        Units.factor(rate ? "ops/ns" : "ns/op", metric.unit()).ifPresent(factor -> {
            for (Price price : shared(entries, false)) {
                double value = factor * (rate ? 1 / price.nanos() : price.nanos());
                if (value < scores.getMax() * reach && value > scores.getMin() / LOGARITHMIC_REACH) {
                    sketch.addReference(price.label(), side, value);
                } else {
                    sketch.say("The machine's floor for " + price.name() + " is off the chart, at "
                            + Figures.number(value) + " " + metric.unit() + ".");
                }
            }
        });
    }

    List<Price> ofLatency(List<Entry> entries) {
        return shared(entries, true);
    }

    /** The speed-up of work that shares nothing, on that many cores with a thread each. */
    Optional<Entry> speedUp(int cores) {
        return find("independentWork", entry -> entry.cores() == cores && entry.threads() == cores)
                .flatMap(entry -> entry.showing(Metric.SPEED_UP).findFirst());
    }

    private List<Price> shared(List<Entry> entries, boolean latency) {
        var prices = new ArrayList<>(prices(entries.getFirst(), latency));
        entries.forEach(entry -> prices.retainAll(prices(entry, latency)));
        return prices;
    }

    private List<Price> prices(Entry subject, boolean latency) {
        var prices = new ArrayList<Price>();
        if (LOCKING.contains(subject.key().benchmark())) {
            price("a compare-and-set", 1, find("compareAndSet", _ -> true)).ifPresent(prices::add);
        }
        HandOvers handOvers = HANDING_OVER.get(subject.key().benchmark());
        int times = handOvers == null ? 0 : latency ? handOvers.latency() : handOvers.score();
        if (times > 0 && subject.threads() > 1) {
            int cores = Math.min(2, subject.cores());
            price("a cache line's trip", times, find("cacheLineTrip", _ -> cores == 2))
                    .ifPresent(prices::add);
            price(
                            "waking a parked thread",
                            times,
                            find(
                                    "parkUnpark",
                                    entry -> entry.cores() == cores
                                            && kind(entry).equals(kind(subject))))
                    .ifPresent(prices::add);
        }
        return prices;
    }

    private static Optional<Price> price(String name, int times, Optional<Entry> measured) {
        return measured.flatMap(entry -> Units.factor(entry.metric().unit(), "ns/op").stream()
                .mapToObj(factor -> new Price(times == 1 ? name : name + " each way", times * factor * entry.value()))
                .findFirst());
    }

    private Optional<Entry> find(String method, Predicate<Entry> fits) {
        return machine.stream()
                .filter(entry -> entry.key().benchmark().equals(MACHINE + method))
                .filter(fits)
                .findFirst();
    }

    private static String kind(Entry entry) {
        return entry.key().params().getOrDefault("kind", "platform");
    }
}
