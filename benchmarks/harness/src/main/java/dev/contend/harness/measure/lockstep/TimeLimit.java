package dev.contend.harness.measure.lockstep;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** When a budget of time is spent, by {@link System#nanoTime}. */
public record TimeLimit(long nanos) {
    public static TimeLimit in(Duration time) {
        return new TimeLimit(System.nanoTime() + time.toNanos());
    }

    public static TimeLimit never() {
        return in(ChronoUnit.CENTURIES.getDuration());
    }

    /** Negative once it has passed. */
    public Duration left() {
        return Duration.ofNanos(nanos - System.nanoTime());
    }

    public boolean allows(Duration time) {
        return left().compareTo(time) > 0;
    }

    public TimeLimit plus(Duration time) {
        return new TimeLimit(nanos + time.toNanos());
    }
}
