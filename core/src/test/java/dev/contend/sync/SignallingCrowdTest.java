package dev.contend.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.testing.OneCarrierJvm;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Semaphores and events on one carrier, which every thread needs and no waiter may keep. */
class SignallingCrowdTest {
    private static final int CROWD = 100_000;

    /** With two processors the waiters spin, which is the harder case. */
    @Test
    void crowdsMakeProgressAndOvertakingEnds(@TempDir Path folder) throws Exception {
        Properties seen = OneCarrierJvm.run(Crowds.class, 2, folder.resolve("output"));
        for (String crowd : List.of("BARGING", "FAIR", "event")) {
            assertThat(seen).containsEntry(crowd, String.valueOf(CROWD));
        }
        assertThat(Integer.parseInt(seen.getProperty("overtakes"))).isBetween(0, OvertakingTest.MOST_OVERTAKES);
        // The burst is long enough for the clock to be read only at every third section.
        assertThat(Integer.parseInt(seen.getProperty("overtakesAfterABurst")))
                .isBetween(0, OvertakingTest.MOST_OVERTAKES + 3);
        // The planted bug: without the bound the same count exceeds it. It also shows that the semaphore does barge.
        assertThat(Integer.parseInt(seen.getProperty("overtakesWithoutBound")))
                .isGreaterThan(OvertakingTest.MOST_OVERTAKES);
    }

    /** Runs in the JVM with one carrier. */
    static final class Crowds {
        private Crowds() {}

        static void main() throws Exception {
            for (SemaphoreVariant variant : SemaphoreVariant.values()) {
                Semaphore semaphore = variant.create(0);
                Threads.Body pass = () -> {
                    semaphore.acquire(2);
                    semaphore.release(2);
                };
                IO.println(variant + "=" + crowd(pass, () -> semaphore.release(5)));
            }
            Event.Resettable event = Event.resettable();
            IO.println("event=" + crowd(event::await, event::set));
            IO.println("overtakes=" + overtakes(Semaphore.of(1)));
            // The worst of several, since a slow start, as in the first, hides the burst.
            int afterABurst = 0;
            for (int i = 0; i < 4; i++) {
                afterABurst = Math.max(
                        afterABurst,
                        Threads.VIRTUAL.call(Crowds::overtakesAfterABurst).join());
            }
            IO.println("overtakesAfterABurst=" + afterABurst);
            IO.println("overtakesWithoutBound=" + overtakes(new BargingSemaphore(1, 0, Integer.MAX_VALUE)));
        }

        /** Opens only when all have arrived, and returns how many got through. */
        private static int crowd(Threads.Body pass, Runnable open) throws Exception {
            CountDownLatch arrived = new CountDownLatch(CROWD);
            Threads.Body member = () -> {
                arrived.countDown();
                pass.run();
            };
            List<Task<Boolean>> tasks = Stream.generate(() -> Threads.VIRTUAL.run(member))
                    .limit(CROWD)
                    .toList();
            arrived.await();
            open.run();
            int through = 0;
            for (Task<Boolean> task : tasks) {
                through += task.join() ? 1 : 0;
            }
            return through;
        }

        /** The greedy holder keeps the carrier, so the waiter cannot run to ask for its turn. */
        private static int overtakes(Semaphore semaphore) throws Exception {
            return Threads.VIRTUAL
                    .call(() -> SemaphoreOrderTest.overtakes(semaphore, Threads.VIRTUAL, 1))
                    .join();
        }

        /** Empty sections pass a sleeping large request, and long ones follow. Times are scaled up, as at the mutex. */
        private static int overtakesAfterABurst() throws Exception {
            long sectionNanos = 40 * OvertakingTest.SECTION_NANOS;
            Semaphore semaphore = new BargingSemaphore(1, 0, (int) (OvertakingTest.MOST_OVERTAKES * sectionNanos));
            AtomicBoolean served = new AtomicBoolean();
            Threads.VIRTUAL
                    .run(() -> {
                        semaphore.acquire(2);
                        served.set(true);
                        semaphore.release(2);
                    })
                    .blocked();
            for (int i = 0; i < 30 && semaphore.tryAcquire(); i++) {
                semaphore.release();
            }
            semaphore.release();
            int longSections = 0;
            semaphore.acquire();
            for (; !served.get() && longSections < 100; longSections++) {
                Locking.work(sectionNanos);
                semaphore.release();
                semaphore.acquire();
            }
            semaphore.release();
            return longSections;
        }
    }
}
