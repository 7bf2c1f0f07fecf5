package dev.contend.suites.distributed;

import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.protocol.mutex.SchedulingPolicy;
import dev.contend.suites.table.CaseTable;
import java.util.List;

/** The {@code dmutex} suite. */
public final class DmutexSuite extends NetworkSuite {
    public DmutexSuite() {
        super(
                "dmutex",
                "What does an entry to a critical section cost when nodes share nothing but messages?",
                DmutexBenchmark.class,
                MutexAlgorithm.values(),
                "one request at a time; every node always wants in");
        explains("entries", "Nodes enter and leave one critical section");
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(MutexNode.class, SchedulingPolicy.class);
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var all = List.of(MutexAlgorithm.values());
        var few = List.of(MutexAlgorithm.CENTRAL, MutexAlgorithm.RICART_AGRAWALA, MutexAlgorithm.RAYMOND);
        var entries = new NodeRows(table, "entries", cores);

        entries.rows(TOUR, Testbed.SIMULATED, LoadLevel.HIGH, few, 3);
        entries.rows(QUICK, Testbed.SIMULATED, LoadLevel.HIGH, few, 16);

        entries.rows(FULL, Testbed.SIMULATED, LoadLevel.HIGH, all, 3, 9, 25);
        entries.rows(FULL, Testbed.SIMULATED, LoadLevel.LOW, all, 3, 9, 25);
        entries.rows(FULL, Testbed.THREADS, LoadLevel.HIGH, all, 9);
        entries.rows(FULL, Testbed.JGROUPS, LoadLevel.HIGH, few, 3);
    }
}
