package dev.contend.suites.distributed;

import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.suites.table.CaseTable;
import java.util.List;

/** The {@code deadlock} suite. */
public final class DeadlockSuite extends NetworkSuite {
    public DeadlockSuite() {
        super(
                "deadlock",
                "What does it cost to detect, prevent or avoid deadlock between sites?",
                DeadlockBenchmark.class,
                DeadlockStrategy.values(),
                "transactions take two locks; they take four, and release some early");
        explains("transactions", "Transactions take locks at several sites");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var all = List.of(DeadlockStrategy.values());
        var detecting = all.stream().filter(DeadlockStrategy::detects).toList();
        var completing =
                all.stream().filter(each -> each != DeadlockStrategy.OSTRICH).toList();
        var few = List.of(DeadlockStrategy.CHANDY_MISRA_HAAS, DeadlockStrategy.WOUND_WAIT);
        var transactions = new NodeRows(table, "transactions", cores);

        transactions.rows(TOUR, Testbed.SIMULATED, LoadLevel.HIGH, detecting, 8);

        transactions.rows(FULL, Testbed.SIMULATED, LoadLevel.HIGH, all, 8, 32);
        transactions.rows(FULL, Testbed.SIMULATED, LoadLevel.LOW, all, 8);
        transactions.rows(FULL, Testbed.THREADS, LoadLevel.HIGH, completing, 8);
        transactions.rows(FULL, Testbed.JGROUPS, LoadLevel.HIGH, few, 3);
    }
}
