package dev.contend.suites.mapreduce;

import static dev.contend.suites.mapreduce.MapReduceContender.LOOP;
import static dev.contend.suites.mapreduce.MapReduceContender.ON_DEMAND;
import static dev.contend.suites.mapreduce.MapReduceContender.POOLED;
import static dev.contend.suites.mapreduce.MapReduceContender.SHARED;
import static dev.contend.suites.mapreduce.MapReduceContender.STREAMS;
import static dev.contend.suites.mapreduce.MapReduceContender.STREAMS_OWN_POOL;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The {@code mapreduce} suite. */
public final class MapReduceSuite extends TabularSuite {

    static final String ELEMENT = "element";
    private static final String PARTITION = "partition";

    /** In a much shorter one, a pool's threads spend a good part of the timed half on one core. */
    private static final Duration TURN = Duration.ofMillis(70);

    public MapReduceSuite() {
        super(
                "mapreduce",
                "What speed-up do map-reduce and vector statements get from the cores, beside parallel streams?",
                MapReduceBenchmark.class,
                MapReduceContender.values());
        takes(
                Parameter.oneOf(
                        "by",
                        "what the function gets; a partition is one worker's equal share",
                        List.of(ELEMENT, PARTITION)),
                Parameter.between("largest", "unevenWork: the last of the eight arguments of fib", 7, 41),
                Parameter.between("size", "how many numbers or words, except in unevenWork", 1, 10_000_000));
        paces(Pace.adaptive(Duration.ofMillis(20), TURN, 3), Pace.adaptive(Duration.ofMillis(40), TURN, 5));
        overrunsBy(1000);
        for (Contender ours : List.of(SHARED, POOLED, ON_DEMAND)) {
            matchup(ours, List.of(STREAMS, STREAMS_OWN_POOL), "unevenWork", "evenWork", "wordCount", "stencil");
        }
        madeBy(THE_JDK, "streams", "streams-own-pool");
        madeBy("plain Java", "loop");
        explains("unevenWork", "A sum of a few terms of very different cost");
        explains("evenWork", "A sum of many cheap terms");
        explains("wordCount", "Counting words into a map");
        explains("stencil", "Each element of an array becomes the mean of its neighbours");
    }

    /** Each takes a sequential loop from a tenth of a millisecond to about two, so that a turn has many operations. */
    @Override
    protected void cases(CaseTable table, int cores) {
        var usual = List.of(SHARED, POOLED, STREAMS);
        var uneven = table.of("unevenWork", "by", "largest");
        var even = table.of("evenWork", "by", "size");
        var words = table.of("wordCount", "by", "size");
        var stencil = table.of("stencil", "by", "size");

        even.row(TOUR, cores, cores, usual, ELEMENT, 200_000);
        uneven.row(QUICK, cores, cores, List.of(POOLED), ELEMENT, 28);

        uneven.row(FULL, cores, cores, List.of(SHARED, POOLED, ON_DEMAND, STREAMS, STREAMS_OWN_POOL), ELEMENT, 28);
        uneven.row(FULL, cores, cores, List.of(POOLED), PARTITION, 28);
        even.row(
                FULL,
                cores,
                cores,
                List.of(SHARED, POOLED, ON_DEMAND, STREAMS, STREAMS_OWN_POOL, LOOP),
                ELEMENT,
                200_000);
        even.row(FULL, cores, cores, usual, PARTITION, 200_000);
        words.row(FULL, cores, cores, usual, ELEMENT, 50_000);
        words.row(FULL, cores, cores, usual, PARTITION, 50_000);
        stencil.row(FULL, cores, cores, usual, ELEMENT, 500_000);
        stencil.row(FULL, cores, cores, usual, PARTITION, 500_000);
        for (int fewer = 1; fewer < cores; fewer *= 2) {
            even.row(FULL, fewer, fewer, usual, ELEMENT, 200_000);
        }
    }

    /** Every contender can solve every problem, though the profiles have no time for all. */
    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                contender.equals(SHARED.label()) && !Objects.equals(key.threads(), key.cores()),
                "has one worker for each core");
    }
}
