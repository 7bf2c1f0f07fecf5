package dev.contend.suites.fiber;

import dev.contend.suites.worker.RanOnceCheck;
import dev.contend.suites.worker.Rounds;

/** Rounds of tasks that do nothing. An operation is one task's start, run and join. */
final class Creation {
    private Creation() {}

    static Rounds run(Tasks tasks, int count, long nanos) throws InterruptedException {
        var children = new RanOnceCheck(count);
        var rounds = new Rounds(nanos, count, children::endRound);
        tasks.create(count, children::answer, rounds::next);
        return rounds;
    }
}
