package dev.contend.suites.fiber;

import dev.contend.suites.worker.RanOnceCheck;
import dev.contend.suites.worker.Rounds;

/** Rounds of short tasks. An operation is one task's start, run and join. */
final class Creation {
    private Creation() {}

    static Rounds run(Tasks tasks, int count, Runnable think, long nanos) throws InterruptedException {
        var children = new RanOnceCheck(count);
        var rounds = new Rounds(nanos, count, children::endRound);
        tasks.create(
                count,
                task -> {
                    think.run();
                    children.answer(task);
                },
                rounds::next);
        return rounds;
    }
}
