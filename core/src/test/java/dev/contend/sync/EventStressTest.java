package dev.contend.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.internal.SpinPolicy;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Workers meet at events, round after round, with random timeouts and interrupts. The last to arrive resets the next
 * event and sets the present one, so a set races the waits of the others, and one lost wake-up stops them all.
 */
class EventStressTest {
    private static final Duration EACH = Duration.ofMillis(Long.getLong("stress.millis", 200));
    private static final Duration WATCHDOG = Duration.ofSeconds(30);
    private static final int ROUNDS = 200;

    private static final class Meeting {
        private final List<Event.Resettable> events;
        private final Consumer<Event.Resettable> open;
        private final int workers;
        private final AtomicInteger arrivals = new AtomicInteger();

        /** Plain, so that it also tests what the event makes visible. */
        private int opened = -1;

        Meeting(boolean spins, int workers, Consumer<Event.Resettable> open) {
            this.events = List.of(
                    new Event.Resettable(SpinPolicy.forPartner(spins)),
                    new Event.Resettable(SpinPolicy.forPartner(spins)));
            this.open = open;
            this.workers = workers;
        }

        void hold(Threads threads, int seed, Duration watchdog) throws Exception {
            SplittableRandom random = new SplittableRandom(seed);
            List<Task<Boolean>> tasks = random.splits(workers)
                    .map(own -> threads.run(() -> attend((SplittableRandom) own)))
                    .toList();
            // An interrupt would rescue a waiter whose wake-up was lost, so every other meeting goes without.
            for (int interrupts = seed % 2 == 1 ? 20 : 0; interrupts > 0; interrupts--) {
                LockSupport.parkNanos(random.nextLong(100_000));
                tasks.get(random.nextInt(workers)).thread().interrupt();
            }
            for (Task<Boolean> task : tasks) {
                if (!task.thread().join(watchdog)) {
                    throw new AssertionError(
                            "Stuck: " + tasks.stream().map(Task::stack).toList());
                }
                task.join();
            }
        }

        private void attend(SplittableRandom random) {
            for (int round = 0; round < ROUNDS; round++) {
                Locking.work(random.nextBoolean() ? 0 : random.nextLong(5_000));
                Event.Resettable event = events.get(round % 2);
                if (arrivals.incrementAndGet() == workers * (round + 1)) {
                    events.get((round + 1) % 2).reset();
                    opened = round;
                    open.accept(event);
                }
                pass(event, random);
                assertThat(opened).as("The round that was open").isEqualTo(round);
            }
        }

        private static void pass(Event event, SplittableRandom random) {
            boolean passed = false;
            while (!passed) {
                try {
                    if (random.nextBoolean()) {
                        passed = event.tryAwait(Duration.ofNanos(1L << random.nextInt(18)));
                    } else {
                        event.await();
                        passed = true;
                    }
                } catch (InterruptedException expected) {
                    // Tries again.
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void nobodyPassesEarlyOrIsLeftBehind(Threads threads) throws Exception {
        for (boolean spins : List.of(true, false)) {
            long began = System.nanoTime();
            for (int seed = 0; seed < 4 || System.nanoTime() - began < EACH.toNanos(); seed++) {
                new Meeting(spins, 2 + seed % 5, Event::set).hold(threads, seed, WATCHDOG);
            }
        }
    }

    @Test
    void catchesASetThatWakesNobody() {
        Meeting meeting = new Meeting(false, 2, _ -> {});
        assertThatThrownBy(() -> meeting.hold(Threads.VIRTUAL, 0, Duration.ofMillis(50)))
                .hasMessageContaining("Stuck");
    }
}
