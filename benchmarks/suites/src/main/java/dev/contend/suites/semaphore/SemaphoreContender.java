package dev.contend.suites.semaphore;

import dev.contend.suites.table.Contender;
import dev.contend.suites.table.UsersClass;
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

    /** Makes the semaphores of the contender with this label, or else of the user's class with this name. */
    static IntFunction<SemaphoreAdapter> factoryOf(String impl) {
        return Contender.labelled(impl, values())
                .map(known -> known.factory)
                .orElse(permits ->
                        new SemaphoreAdapter.Jdk((java.util.concurrent.Semaphore) UsersClass.create(impl, permits)));
    }

    @Override
    public String description() {
        return description;
    }

    /** Only Contend's waiter counts its parks. */
    static boolean countsWaits(String impl) {
        return impl.equals(SEMAPHORE.label()) || impl.equals(SEMAPHORE_FAIR.label());
    }

    private static SemaphoreAdapter jdk(int permits, boolean fair) {
        return new SemaphoreAdapter.Jdk(new java.util.concurrent.Semaphore(permits, fair));
    }
}
