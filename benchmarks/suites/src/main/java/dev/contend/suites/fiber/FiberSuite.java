package dev.contend.suites.fiber;

import static dev.contend.suites.fiber.ChainContender.ARRAY_FIBER;
import static dev.contend.suites.fiber.ChainContender.ARRAY_VIRTUAL;
import static dev.contend.suites.fiber.ChainContender.CHANNEL_BATON;
import static dev.contend.suites.fiber.ChainContender.CHANNEL_FIBER;
import static dev.contend.suites.fiber.ChainContender.CHANNEL_VIRTUAL;
import static dev.contend.suites.fiber.ChainContender.KOTLIN_LOOP;
import static dev.contend.suites.fiber.ChainContender.LINKED_VIRTUAL;
import static dev.contend.suites.fiber.TaskContender.BATON;
import static dev.contend.suites.fiber.TaskContender.COROUTINE;
import static dev.contend.suites.fiber.TaskContender.FIBER;
import static dev.contend.suites.fiber.TaskContender.KOTLIN;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Optional;

/** The {@code fiber} suite. */
public final class FiberSuite extends TabularSuite {

    private static final String WORK = "200ns";
    private static final int MILLION = 1_000_000;

    /** Each task has a padded counter or a buffer besides its stack, and all must fit the heap. */
    private static final int MOST_TASKS = 100_000;

    public FiberSuite() {
        super(
                "fiber",
                "What does it cost to switch, create and park a fiber, and how fast are channels between fibers?",
                FiberBenchmark.class,
                TaskContender.values(),
                ChainContender.values());
        takes(
                Parameter.work("think", "work for each yield, task or element"),
                Parameter.between("parked", "parking: the tasks whose heap is measured", 1000, MILLION),
                Parameter.between("capacity", "stages: the elements that a channel holds", 1, 65_536));
        paces(pace(12, 6), pace(20, 8));
        overrunsBy(1300);
        // The last takes the scheduler out of the comparison. Kotlin's coroutines have no stack, and set no target.
        matchup(FIBER, List.of(TaskContender.VIRTUAL), "switching", "creation", "parking");
        matchup(CHANNEL_FIBER, List.of(ARRAY_VIRTUAL, LINKED_VIRTUAL), "stages");
        matchup(CHANNEL_FIBER, List.of(ARRAY_FIBER), "stages");
        madeBy(THE_JDK, "virtual", "array-fiber", "array-virtual", "linked-fiber", "linked-virtual");
        madeBy("JetBrains", "kotlin", "kotlin-loop", "kotlin-pool");
        explains("switching", "Tasks work and yield to each other");
        explains("creation", "A task starts many short ones and joins them");
        explains("parking", "Many tasks wait at once, which also shows their memory");
        explains("stages", "Each task passes elements on to the next");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var virtual = TaskContender.VIRTUAL;
        var switching = table.of("switching", "think");
        var creation = table.of("creation", "think");
        var parking = table.of("parking", "parked");
        var stages = table.of("stages", "capacity", "think");

        switching.row(QUICK, 10, 1, List.of(FIBER, virtual), WORK);
        parking.row(QUICK, 1000, cores, List.of(FIBER), 10_000);

        switching.row(FULL, 10, 1, List.of(FIBER, BATON, COROUTINE, virtual, KOTLIN), 0);
        switching.row(FULL, 10, cores, List.of(FIBER, BATON, virtual), WORK);
        creation.row(FULL, 1000, 1, List.of(FIBER, BATON, virtual, KOTLIN), 0);
        creation.row(FULL, 1000, cores, List.of(FIBER, virtual), "2us");
        parking.row(FULL, 1000, cores, List.of(FIBER, BATON, virtual, KOTLIN), 100_000);
        // Weighing a million takes seconds in each fork, so the others make do with a tenth.
        parking.row(FULL, 1000, cores, List.of(FIBER), MILLION);
        stages.row(FULL, 100, 1, List.of(CHANNEL_FIBER, ARRAY_VIRTUAL), 100, WORK);
        stages.row(
                FULL,
                100,
                cores,
                List.of(
                        CHANNEL_FIBER,
                        CHANNEL_BATON,
                        CHANNEL_VIRTUAL,
                        ARRAY_FIBER,
                        ARRAY_VIRTUAL,
                        LINKED_VIRTUAL,
                        KOTLIN_LOOP),
                100,
                WORK);
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(threads(key) > MOST_TASKS, "takes at most " + MOST_TASKS + " threads")
                .or(() -> objectIf(isOf(key, "switching", "stages") && threads(key) < 2, "needs 2 threads or more"));
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        boolean fits = Contender.labelled(contender, TaskContender.values())
                .map(tasks -> tasks.onlySwitches() ? isOf(key, "switching") : !isOf(key, "stages"))
                .orElse(isOf(key, "stages"));
        return objectIf(!fits, "is no contender in " + key.shortName());
    }
}
