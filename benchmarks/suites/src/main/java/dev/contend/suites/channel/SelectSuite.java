package dev.contend.suites.channel;

import static dev.contend.suites.channel.ChannelSuite.WORK;
import static dev.contend.suites.channel.SelectContender.JCSP;
import static dev.contend.suites.channel.SelectContender.JCSP_PRIORITY;
import static dev.contend.suites.channel.SelectContender.JOX;
import static dev.contend.suites.channel.SelectContender.KOTLIN;
import static dev.contend.suites.channel.SelectContender.SELECT;
import static dev.contend.suites.channel.SelectContender.SELECT_PRIORITY;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Optional;

/** The {@code select} suite. */
public final class SelectSuite extends TabularSuite {

    public SelectSuite() {
        super(
                "select",
                "Which way of waiting on several channels is fastest, and does it serve them all?",
                SelectBenchmark.class,
                SelectContender.values());
        takes(
                KIND,
                Parameter.between("branches", "the channels of the select", 1, 1024),
                ChannelSuite.CAPACITY,
                ChannelSuite.THINK);
        paces(pace(20, 8), pace(20, 10));
        overrunsBy(1700);
        // Jox has no fair select, and is set against both of ours.
        matchup(SELECT, List.of(JOX, JCSP), "allReady", "fanIn", "withTimeout", "fanOut", "contended");
        matchup(
                SELECT_PRIORITY,
                List.of(JOX, JCSP_PRIORITY),
                "allReady",
                "fanIn",
                "withTimeout",
                "fanOut",
                "contended");
        madeBy("SoftwareMill", "jox");
        madeBy("the JCSP project", "jcsp", "jcsp-priority");
        madeBy("JetBrains", "kotlin", "kotlin-unbiased");
        explains("allReady", "One thread chooses among channels that are all ready");
        explains("fanIn", "One thread receives from whichever of several senders is ready");
        explains("withTimeout", "As fanIn, with a timeout");
        explains("fanOut", "One thread sends to whichever of several receivers is ready");
        explains("contended", "Several threads select over the same channels");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var usual = List.of(SELECT, JOX, JCSP, KOTLIN);
        var allReady = table.of("allReady", "kind", "branches", "think").fixedThreads();
        // With one sender for each branch.
        var fanIn = table.of("fanIn", "kind", "branches", "capacity", "think");
        var withTimeout = table.of("withTimeout", "kind", "branches", "capacity", "think");
        var fanOut = table.of("fanOut", "kind", "capacity", "think");
        var contended = table.of("contended", "kind", "branches", "think");

        allReady.row(QUICK, 1, cores, List.of(SELECT, JOX, JCSP), VIRTUAL, 16, "100ns");
        fanIn.row(QUICK, 3, cores, List.of(SELECT, JOX), VIRTUAL, 2, 0, WORK);

        allReady.row(FULL, 1, cores, List.of(SelectContender.values()), VIRTUAL, 16, "100ns");
        fanIn.row(FULL, 3, cores, usual, VIRTUAL, 2, 0, WORK);
        fanIn.row(FULL, 17, cores, usual, PLATFORM, 16, 16, WORK);
        withTimeout.row(FULL, 3, cores, usual, VIRTUAL, 2, 0, WORK);
        fanOut.row(FULL, 5, cores, usual, VIRTUAL, 0, WORK);
        contended.row(FULL, 4 * cores, cores, usual, VIRTUAL, 4, WORK);
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(!isOf(key, "allReady") && threads(key) == 1, "needs 2 threads or more");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                        SelectContender.labelled(contender).runsOnCoroutines()
                                && PLATFORM.equals(key.params().get("kind")),
                        Restriction.COROUTINES.reason)
                .or(() -> objectIf(
                        SelectContender.labelled(contender).isJcsp() && isOf(key, "fanOut", "contended"),
                        "selects only to receive, and only as a channel's one receiver"))
                .or(() -> objectIf(
                        contender.equals(JOX.label())
                                && isOf(key, "fanOut")
                                && Capacity.named(param(key, "capacity")).isBuffered(),
                        "1.0.1 can leave a receiver spinning for ever when a select sends to a buffer"));
    }
}
