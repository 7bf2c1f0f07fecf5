package dev.contend.suites.distributed;

import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.suites.table.CaseTable;
import java.util.List;

/** The {@code election} suite. */
public final class ElectionSuite extends NetworkSuite {
    public ElectionSuite() {
        super(
                "election",
                "How many messages, and how long, until all nodes agree on a leader?",
                ElectionBenchmark.class,
                ElectionAlgorithm.values(),
                "node 1 starts, with the highest dead unless in chang-roberts; all live and start together");
        explains("elections", "Nodes elect the highest live one");
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(ElectionNode.class);
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var all = List.of(ElectionAlgorithm.values());
        var elections = new NodeRows(table, "elections", cores);

        elections.rows(TOUR, Testbed.SIMULATED, LoadLevel.LOW, all, 8);

        elections.rows(FULL, Testbed.SIMULATED, LoadLevel.LOW, all, 4, 8, 16, 32, 64);
        elections.rows(FULL, Testbed.SIMULATED, LoadLevel.HIGH, all, 4, 8, 16, 32, 64);
        elections.rows(FULL, Testbed.THREADS, LoadLevel.LOW, all, 8, 32);
        elections.rows(FULL, Testbed.JGROUPS, LoadLevel.LOW, all, 4);
    }
}
