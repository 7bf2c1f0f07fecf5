package dev.contend.suites.semaphore;

import dev.contend.suites.table.Contender;
import dev.contend.sync.Semaphore;
import java.util.function.IntFunction;

/** The semaphores of the suite. One more line here, and a semaphore is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum SemaphoreContender implements Contender {
    SEMAPHORE("Semaphore.of(n)", permits -> new SemaphoreAdapter.Ours(Semaphore.of(permits))),
    SEMAPHORE_FAIR("Semaphore.fair(n)", permits -> new SemaphoreAdapter.Ours(Semaphore.fair(permits))),
    JDK("new java.util.concurrent.Semaphore(n)", permits -> jdk(permits, false)),
    JDK_FAIR("new java.util.concurrent.Semaphore(n, true)", permits -> jdk(permits, true));

    private final String description;
    private final IntFunction<SemaphoreAdapter> factory;

    SemaphoreContender(String description, IntFunction<SemaphoreAdapter> factory) {
        this.description = description;
        this.factory = factory;
    }

    static SemaphoreContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    /** Only Contend's waiter counts its parks. */
    boolean countsWaits() {
        return this == SEMAPHORE || this == SEMAPHORE_FAIR;
    }

    SemaphoreAdapter create(int permits) {
        return factory.apply(permits);
    }

    private static SemaphoreAdapter jdk(int permits, boolean fair) {
        return new SemaphoreAdapter.Jdk(new java.util.concurrent.Semaphore(permits, fair));
    }
}
