package dev.contend.testing;

import dev.contend.fiber.Scheduler;

/** The schedulers that every promise about fibers must hold on. */
public enum Schedulers {
    OWN_CARRIER,
    BATON;

    public Scheduler get() {
        return this == OWN_CARRIER ? Scheduler.ownCarrier() : Scheduler.baton();
    }
}
