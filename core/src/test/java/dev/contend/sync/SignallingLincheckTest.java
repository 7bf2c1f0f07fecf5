package dev.contend.sync;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Explores interleavings of the semaphores, the event and the store. As in {@link LincheckTest} the clock stands still, so
 * a wait with a limit of 0 joins the line and its cancellation races whatever would end it.
 */
public class SignallingLincheckTest {
    /** No operation blocks, so every result must fit one order of plain additions and subtractions. */
    public abstract static class Permits {
        private final Semaphore semaphore;

        Permits(Semaphore semaphore) {
            this.semaphore = semaphore;
        }

        @Operation
        public boolean tryOne() {
            return semaphore.tryAcquire();
        }

        @Operation
        public boolean tryTwo() {
            return semaphore.tryAcquire(2);
        }

        @Operation
        public boolean timeOut() throws InterruptedException {
            return semaphore.take(1) || semaphore.await(1, Waiter.Kind.TIMED, 0);
        }

        @Operation
        public void releaseOne() {
            semaphore.release();
        }

        @Operation
        public void releaseTwo() {
            semaphore.release(2);
        }

        @Operation
        public int available() {
            return semaphore.availablePermits();
        }
    }

    /** A readers-writer lock made of two permits: a reader takes one and a writer both. */
    public abstract static class Counter {
        private final Semaphore semaphore;
        private int first;
        private int second;

        Counter(Semaphore semaphore) {
            this.semaphore = semaphore;
        }

        @Operation
        public int read() throws InterruptedException {
            semaphore.acquire();
            int sum = first + second;
            semaphore.release();
            return sum;
        }

        @Operation
        public int write() throws InterruptedException {
            semaphore.acquire(2);
            return writeAndRelease();
        }

        @Operation
        public int writeAfterTimingOut() throws InterruptedException {
            return semaphore.await(2, Waiter.Kind.TIMED, 0) ? writeAndRelease() : write();
        }

        private int writeAndRelease() {
            int sum = ++first + ++second;
            semaphore.release();
            semaphore.release();
            return sum;
        }
    }

    public static class BargingPermits extends Permits {
        public BargingPermits() {
            super(new BargingSemaphore(0, 0, Integer.MAX_VALUE));
        }
    }

    public static class ReservingPermits extends Permits {
        public ReservingPermits() {
            super(new BargingSemaphore(0, 0, 0));
        }
    }

    public static class FairPermits extends Permits {
        public FairPermits() {
            super(new FairSemaphore(0, 0));
        }
    }

    public static class BargingCounter extends Counter {
        public BargingCounter() {
            super(new BargingSemaphore(2, 0, Integer.MAX_VALUE));
        }
    }

    public static class ReservingCounter extends Counter {
        public ReservingCounter() {
            super(new BargingSemaphore(2, 0, 0));
        }
    }

    public static class FairCounter extends Counter {
        public FairCounter() {
            super(new FairSemaphore(2, 0));
        }
    }

    public static class TornCounter extends Counter {
        public TornCounter() {
            super(PlantedSemaphores.torn(2));
        }
    }

    public static class Flag {
        private final Event.Resettable event = new Event.Resettable(SpinPolicy.forPartner(false));

        @Operation
        public void set() {
            event.set();
        }

        @Operation
        public void reset() {
            event.reset();
        }

        @Operation
        public boolean isSet() {
            return event.isSet();
        }

        @Operation
        public boolean timeOut() throws InterruptedException {
            return event.awaitSet(Waiter.Kind.TIMED, 0);
        }
    }

    public static class Values {
        private final Store<Integer> store = Store.create();

        @Operation
        public int get() {
            return store.get("a").orElse(-1);
        }

        @Operation
        public int put() {
            return store.put("a", 1).orElse(-1);
        }

        @Operation
        public int remove() {
            return store.remove("a").orElse(-1);
        }

        @Operation
        public int update() {
            return store.update("a", 0, value -> value + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {BargingPermits.class, ReservingPermits.class, FairPermits.class, Flag.class, Values.class})
    void operationsThatNeverBlockAreLinearizable(Class<?> subject) {
        check(subject, 4, 40);
    }

    @ParameterizedTest
    @ValueSource(classes = {BargingCounter.class, ReservingCounter.class, FairCounter.class})
    void waitersExcludeEachOther(Class<?> subject) {
        check(subject, 2, 50);
    }

    @Test
    void catchesATornAcquisition() {
        assertThatThrownBy(() -> check(TornCounter.class, 2, 300))
                .isInstanceOf(LincheckAssertionError.class)
                .hasMessageContaining("Invalid execution results");
    }

    private static void check(Class<?> subject, int scenarios, int interleavings) {
        new ModelCheckingOptions()
                .threads(3)
                .actorsPerThread(2)
                .actorsBefore(0)
                .actorsAfter(2)
                .iterations(Integer.getInteger("lincheck.scenarios", scenarios))
                .invocationsPerIteration(Integer.getInteger("lincheck.interleavings", interleavings))
                .minimizeFailedScenario(false)
                .check(subject);
    }
}
