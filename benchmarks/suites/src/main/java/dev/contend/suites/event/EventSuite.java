package dev.contend.suites.event;

import static dev.contend.suites.event.EventContender.EVENT;
import static dev.contend.suites.event.EventContender.EVENT_RESETTABLE;
import static dev.contend.suites.event.EventContender.LATCH;
import static dev.contend.suites.event.TimerContender.EXECUTOR;
import static dev.contend.suites.event.TimerContender.EXECUTOR_GET;
import static dev.contend.suites.event.TimerContender.TIMER;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.run.Pairing;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.List;

/** The {@code event} suite. */
public final class EventSuite extends TabularSuite {

    /** By then most waiters have parked. */
    private static final String LONG = "100us";

    private static final String SHORT = "2us";

    public EventSuite() {
        super(
                "event",
                "How fast does an event wake all who wait, and how late does a timer tick?",
                EventBenchmark.class,
                EventContender.values(),
                TimerContender.values());
        takes(
                KIND,
                Parameter.work("hold", "broadcast: work before each set"),
                Parameter.between("delay", "lateness: a timer's mean delay, in microseconds", 1, 5_000));
        paces(pace(12, 6), pace(20, 10));
        overrunsBy(1000);
        matchup(EVENT, List.of(LATCH), "broadcast");
        matchup(EVENT_RESETTABLE, List.of(LATCH), "broadcast");
        matchup(TIMER, List.of(EXECUTOR, EXECUTOR_GET), "lateness");
        pays("broadcast", MachineSuite.handOvers(0, 1));
        madeBy(THE_JDK, "latch", "executor", "executor-get");
        explains("broadcast", "One thread wakes all the others");
        explains("lateness", "Threads wait for a timer, and the score is how late they run");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int saturated = Math.max(2, cores);
        var events = List.of(EVENT, EVENT_RESETTABLE, LATCH);
        var timers = List.of(TIMER, EXECUTOR, EXECUTOR_GET);
        var broadcast = table.of("broadcast", "kind", "hold");
        var lateness = table.of("lateness", "kind", "delay");

        broadcast.row(QUICK, 2, cores, events, PLATFORM, SHORT);
        broadcast.row(QUICK, 32 * cores, cores, List.of(EVENT, LATCH), VIRTUAL, SHORT);
        lateness.row(QUICK, 1, cores, List.of(TIMER, EXECUTOR), PLATFORM, 500);

        broadcast.row(FULL, saturated, cores, events, PLATFORM, SHORT);
        broadcast.row(FULL, saturated, cores, events, VIRTUAL, 0);
        broadcast.row(FULL, 4 * cores, cores, events, PLATFORM, LONG);
        broadcast.row(FULL, 4 * cores, 1, List.of(EVENT, LATCH), PLATFORM, SHORT);
        broadcast.row(FULL, 1000, cores, events, VIRTUAL, LONG);
        lateness.row(FULL, 1, cores, timers, PLATFORM, 500);
        lateness.row(FULL, 4 * cores, cores, timers, PLATFORM, 500);
        lateness.row(FULL, 32 * cores, cores, timers, VIRTUAL, 500);
    }

    @Override
    public Pairing pairing(String benchmark) {
        return benchmark.endsWith(".lateness") ? Pairing.FORKS : Pairing.LOCKSTEP;
    }
}
