package dev.contend.suites.crew;

import java.util.List;
import java.util.Locale;

/** What workers run on. */
public enum ThreadKind implements Host {
    PLATFORM,
    VIRTUAL;

    public static ThreadKind named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Platform threads are daemons, so that one stuck in a broken contender cannot keep its JVM alive. */
    public Thread start(String name, Runnable body) {
        return (this == PLATFORM ? Thread.ofPlatform().daemon() : Thread.ofVirtual())
                .name(name)
                .start(body);
    }

    @Override
    public Timekeeper.Ending startAll(List<Runnable> workers) throws InterruptedException {
        return Crew.startEvenly(this, workers);
    }
}
