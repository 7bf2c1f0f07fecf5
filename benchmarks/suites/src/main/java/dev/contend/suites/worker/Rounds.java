package dev.contend.suites.worker;

import dev.contend.agent.SelfTimed;

/** Fills a turn with whole rounds of work, at least one, and checks each while the clock is stopped. */
public final class Rounds {
    private final long turnNanos;
    private final int operationsEach;
    private final Runnable check;
    private long begun;
    private long turnBegan;
    private long roundBegan;
    private long timedNanos;

    public Rounds(long turnNanos, int operationsEach, Runnable check) {
        this.turnNanos = turnNanos;
        this.operationsEach = operationsEach;
        this.check = check;
    }

    /** Ends the round that is running, if any, and says whether another begins. */
    public boolean next() {
        long now = System.nanoTime();
        if (begun == 0) {
            turnBegan = now;
        } else {
            timedNanos += now - roundBegan;
            check.run();
            if (now - turnBegan >= turnNanos) {
                return false;
            }
        }
        begun++;
        roundBegan = System.nanoTime();
        return true;
    }

    public long operations() {
        return begun * operationsEach;
    }

    /** More than a turn, if one round is. */
    public long nanos() {
        return timedNanos;
    }

    public SelfTimed.Report report() {
        return new SelfTimed.Report(operations(), (double) timedNanos, operations());
    }
}
