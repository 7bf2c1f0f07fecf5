package dev.contend.suites.channel;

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
        takes(KIND, Parameter.between("branches", "the channels of the select", 1, 1024), ChannelSuite.CAPACITY);
        paces(pace(20, 8), pace(20, 10));
        overrunsBy(1700);
        // Jox has no fair select, and is set against both of ours.
        matchup(SELECT, List.of(JOX, JCSP), "allReady", "fanIn");
        matchup(SELECT_PRIORITY, List.of(JOX, JCSP_PRIORITY), "allReady", "fanIn");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var usual = List.of(SELECT, JOX, JCSP);
        var allReady = table.of("allReady", "kind", "branches").fixedThreads();
        // With one sender for each branch.
        var fanIn = table.of("fanIn", "kind", "branches", "capacity");

        allReady.row(QUICK, 1, cores, usual, VIRTUAL, 16);
        fanIn.row(QUICK, 3, cores, List.of(SELECT, JOX), VIRTUAL, 2, 0);

        allReady.row(FULL, 1, cores, usual, VIRTUAL, 2);
        allReady.row(FULL, 1, cores, List.of(SelectContender.values()), VIRTUAL, 16);
        fanIn.row(FULL, 3, cores, List.of(SELECT, JOX, JCSP, KOTLIN), VIRTUAL, 2, 0);
        fanIn.row(FULL, 3, cores, usual, PLATFORM, 2, 16);
        fanIn.row(FULL, 17, cores, usual, VIRTUAL, 16, 16);
        fanIn.row(FULL, 3, 1, usual, VIRTUAL, 2, 0);
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(isOf(key, "fanIn") && threads(key) == 1, "needs 2 threads or more");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                SelectContender.labelled(contender).runsOnCoroutines()
                        && PLATFORM.equals(key.params().get("kind")),
                Restriction.COROUTINES.reason);
    }
}
