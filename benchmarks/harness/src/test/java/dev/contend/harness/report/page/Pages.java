package dev.contend.harness.report.page;

import dev.contend.harness.analysis.compare.Inputs;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.profile.Profiles;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Samples;
import dev.contend.harness.model.SuiteGlossary;
import dev.contend.harness.model.Timeline;
import dev.contend.harness.model.Timeline.RunOrder;
import dev.contend.harness.report.chart.Charts;
import dev.contend.harness.report.page.Report.Fact;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Reports of made-up results. */
final class Pages {
    static final String COMMAND = "contend run locks --seed 7";

    private Pages() {}

    /** "spin" wins on one and two threads, and "queue" on eight. */
    static Results locks() {
        var random = new Random(1);
        var all = new ArrayList<Result>();
        for (int threads : new int[] {1, 2, 8}) {
            all.add(Samples.detailed(Samples.key("spin", threads), threads == 8 ? 2 : 90, random));
            all.add(Samples.detailed(Samples.key("queue", threads), 30, random));
        }
        return Samples.results(all.toArray(Result[]::new));
    }

    static String of(Results results) {
        return Page.render(
                new Report("Locks", results, null, null, List.of(new Fact("Processor", "Z80")), COMMAND, List.of()),
                Charts.of(results));
    }

    /** Contender {@code cNN} scores NN for each thread. */
    static Results twelve() {
        return Samples.results(IntStream.range(0, 24)
                .mapToObj(at -> {
                    int rank = at / 2 + 1;
                    double score = rank * (at % 2 + 1.0);
                    return Samples.result(
                            Samples.key("c%02d".formatted(rank), at % 2 + 1),
                            Samples.paired(Direction.HIGHER, score * 0.99, score, score * 1.01));
                })
                .toArray(Result[]::new));
    }

    /** "special" runs on 1 to 3 threads, and wins. Then "spin" wins twice, and ties with "queue" twice. */
    static Results withASpecialist() {
        var all = new ArrayList<Result>();
        for (int threads = 1; threads <= 7; threads++) {
            all.add(Samples.result(Samples.key("spin", threads), Samples.paired(Direction.HIGHER, 19.9, 20, 20.1)));
            double queue = threads <= 5 ? 10 : 20;
            all.add(Samples.result(
                    Samples.key("queue", threads),
                    Samples.paired(Direction.HIGHER, queue - 0.05, queue, queue + 0.05)));
            if (threads <= 3) {
                all.add(Samples.result(
                        Samples.key("special", threads), Samples.paired(Direction.HIGHER, 39.9, 40, 40.1)));
            }
        }
        return Samples.results(all.toArray(Result[]::new));
    }

    /** The locks as a built-in suite, beside one that was not run. */
    static String explained() {
        Results results = locks();
        String benchmark = results.all().getFirst().key().benchmark();
        var glossaries = List.of(
                new SuiteGlossary(
                        "locks",
                        "Which lock is fastest?",
                        List.of(
                                new SuiteGlossary.Entry("spin", "a SpinLock", "Acme"),
                                new SuiteGlossary.Entry("queue", "new ReentrantLock()", "the JDK"),
                                new SuiteGlossary.Entry("ticket", "a TicketLock", "Acme")),
                        Map.of(
                                benchmark.substring(benchmark.lastIndexOf('.') + 1),
                                "Threads take one lock",
                                "cache",
                                "Threads share a map"),
                        Map.of()),
                new SuiteGlossary("queues", "Which queue is fastest?", List.of(), Map.of(), Map.of()));
        var report = new Report(
                "2026-01-01T00-00-00",
                results,
                null,
                null,
                List.of(new Fact("Commit of the benchmarks", "0123456789abcdef0123456789abcd")),
                COMMAND,
                List.of());
        return Page.render(
                report.knowing(Map.of(benchmark, new BenchmarkTraits("locks", List.of(), false)), glossaries),
                Charts.of(results));
    }

    static String warmingUp() {
        var forks = IntStream.range(0, 3)
                .mapToObj(fork ->
                        new ForkScore(20 + fork, List.of(10.0 + fork, 15.2, 20.0 + fork, 25.1, 30.0 + fork), null));
        return of(Samples.results(Samples.result(
                Samples.key("cold", 1), Metric.of(Metric.PRIMARY, "ops/us", Direction.HIGHER, forks.toList()))));
    }

    /** With that text wherever an input file or a user can put any. */
    static String naming(String text) {
        var all = new ArrayList<Result>();
        for (String contender : List.of(text, "constructor", "__proto__")) {
            for (int threads = 1; threads <= 2; threads++) {
                var key = new ResultKey(
                        "a.B" + text + ".c", Mode.THROUGHPUT, threads, 2, Map.of("impl", contender, text, text));
                var score = Samples.metric(
                        Metric.PRIMARY, text, Direction.HIGHER, 5 + contender.length(), 6 + contender.length());
                all.add(new Result(
                        key,
                        List.of(score, Samples.metric(text, text, Direction.NONE, 1)),
                        List.of(),
                        null,
                        null,
                        List.of(text)));
            }
        }
        Results results = Samples.results(all.toArray(Result[]::new));
        return Page.render(
                new Report(text, results, null, null, List.of(new Fact(text, text)), text, List.of(text)),
                Charts.of(results));
    }

    static String comparison() {
        var base = Inputs.source(
                Inputs.timing("a.A.same", 10), Inputs.timing("a.A.slower", 10), Inputs.timing("a.A.slowest", 10));
        var candidate = Inputs.source(
                Inputs.timing("a.A.same", 10), Inputs.timing("a.A.slower", 12), Inputs.timing("a.A.slowest", 15));
        var comparison = ResultComparator.compare(base, candidate, Policy.DEFAULT)
                .explainedBy(Map.of(Inputs.key("a.A.slowest"), Profiles.ofASlowerLexer()));
        return Page.render(
                new Report(
                                "Change",
                                Samples.results(candidate.results().toArray(Result[]::new)),
                                comparison,
                                null,
                                List.of(),
                                null,
                                List.of())
                        .against(base.results()),
                Charts.of(comparison));
    }

    /** Half as slow again from the eleventh of twenty runs. */
    static String history() {
        var random = new Random(2);
        List<HistoryRun> runs = IntStream.range(0, 20)
                .mapToObj(run -> new HistoryRun(Path.of("run" + run), null, null))
                .toList();
        var history = History.of(
                new Timeline(runs, RunOrder.GIVEN),
                run -> Inputs.source(
                        Inputs.timing("a.A.step", (runs.indexOf(run) < 10 ? 10 : 15) + random.nextDouble() / 5)),
                Policy.DEFAULT);
        return Page.render(
                new Report("History", Samples.results(), null, history, List.of(), null, List.of()),
                Charts.of(history));
    }

    static Results tenThousand() {
        var random = new Random(3);
        return Samples.results(IntStream.range(0, 10_000)
                .mapToObj(at -> Samples.result(
                        new ResultKey(
                                "a.Suite" + at / 1000 + ".work",
                                Mode.THROUGHPUT,
                                1 << (at / 5 % 4),
                                2,
                                Map.of("impl", "lock" + at % 5, "size", String.valueOf(at / 20 % 50))),
                        Samples.paired(
                                Direction.HIGHER,
                                random.doubles(3, 10 + at % 5, 11 + at % 5).toArray())))
                .toArray(Result[]::new));
    }
}
