package dev.contend.testing;

import dev.contend.process.Execution;

/** Everywhere that a process can run within one JVM. */
public enum Models {
    OWN_CARRIER,
    BATON,
    VIRTUAL,
    PLATFORM;

    public Execution get() {
        return switch (this) {
            case OWN_CARRIER -> Execution.fibers(Schedulers.OWN_CARRIER.get());
            case BATON -> Execution.fibers(Schedulers.BATON.get());
            case VIRTUAL -> Execution.VIRTUAL_THREADS;
            case PLATFORM -> Execution.PLATFORM_THREADS;
        };
    }
}
