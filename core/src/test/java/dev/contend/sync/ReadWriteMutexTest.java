package dev.contend.sync;

import static dev.contend.sync.Locking.holding;
import static dev.contend.sync.Locking.isFree;
import static dev.contend.sync.Locking.passThrough;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The write lock alone is also one of the {@link Variant}s. */
@Timeout(120)
class ReadWriteMutexTest {
    private final ReadWriteMutex mutex = Mutex.readWrite();
    private final Lock read = mutex.readLock();
    private final Lock write = mutex.writeLock();

    @ParameterizedTest
    @EnumSource
    void moreReadersThanSlotsShareItAndTheLastLetsTheWriterIn(Threads threads) throws Exception {
        var inside = new CountDownLatch(70);
        List<CountDownLatch> exits =
                IntStream.range(0, 70).mapToObj(_ -> new CountDownLatch(1)).toList();
        List<Task<Boolean>> readers = exits.stream()
                .map(exit -> threads.run(() -> holding(read, () -> {
                    assertThatThrownBy(read::tryLock).isInstanceOf(IllegalMonitorStateException.class);
                    inside.countDown();
                    exit.await();
                })))
                .toList();
        inside.await();
        assertThatThrownBy(read::unlock).isInstanceOf(IllegalMonitorStateException.class);
        Task<Boolean> writer = threads.run(() -> passThrough(write)).blocked();
        for (int i = 0; i < exits.size(); i++) {
            assertThat(writer.thread().isAlive()).isTrue();
            exits.get(i).countDown();
            readers.get(i).join();
        }
        writer.join();
    }

    @ParameterizedTest
    @EnumSource
    void aWaitingWriterKeepsReadersOutUntilItGivesUp(Threads threads) throws Exception {
        holding(read, () -> {
            assertThat(isFree(write)).isFalse();
            assertThat(threads.call(() -> write.tryLock(2, MILLISECONDS)).join())
                    .isFalse();
            assertThat(isFree(read)).isTrue();
            Task<Boolean> writer = threads.run(write::lockInterruptibly).blocked();
            assertThat(isFree(read)).isFalse();
            Task<Boolean> reader = threads.run(() -> passThrough(read)).blocked();
            assertThat(mutex.<Integer>readOptimistically(() -> 7)).isEqualTo(7);
            writer.thread().interrupt();
            assertThatThrownBy(writer::join).isInstanceOf(InterruptedException.class);
            reader.join();
        });
        assertThat(isFree(write)).isTrue();
    }

    @Test
    void aHolderOfEitherLockIsRefusedBothAndMayStillRead() throws Exception {
        for (Lock held : List.of(read, write)) {
            holding(held, () -> {
                assertThatThrownBy(read::lock).isInstanceOf(IllegalMonitorStateException.class);
                assertThatThrownBy(write::lock).isInstanceOf(IllegalMonitorStateException.class);
                assertThat(mutex.<Integer>readOptimistically(() -> 7)).isEqualTo(7);
            });
            assertThat(isFree(write)).isTrue();
        }
    }

    @Test
    void whatADisturbedRunReturnsOrThrowsIsDroppedAndTheThirdHoldsTheLock() {
        var runs = new AtomicInteger();
        int answer = mutex.readOptimistically(() -> {
            int run = runs.incrementAndGet();
            assertThat(couldWrite()).isEqualTo(run < 3);
            return run == 1 ? run : 6 / (run - 2);
        });
        assertThat(answer).isEqualTo(6);
    }

    private boolean couldWrite() {
        try {
            return isFree(write);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void anUndisturbedFailureIsThrown() {
        var failure = new ArithmeticException();
        assertThatThrownBy(() -> mutex.readOptimistically(() -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }

    /** Rounds are short, since a later operation would rescue a waiter whose wake-up was lost. */
    @ParameterizedTest
    @CsvSource({"PLATFORM,0", "PLATFORM,20000", "VIRTUAL,0", "VIRTUAL,20000"})
    void noReaderSeesHalfAWriteAndNobodyIsLeftWaiting(Threads threads, int spinNanos) throws Exception {
        for (int seed = 0; seed < 150; seed++) {
            var lock = new ReadWriteMutex(spinNanos);
            round(lock, lock::readOptimistically, threads, seed);
        }
    }

    @Test
    void catchesAReadThatIsNotValidated() {
        assertThatThrownBy(() -> {
                    for (int seed = 0; seed < 10_000; seed++) {
                        round(mutex, Supplier::get, Threads.PLATFORM, seed);
                    }
                })
                .hasMessageContaining("half a write");
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield lets others see half a write.
    private static void round(
            ReadWriteMutex lock, Function<Supplier<Boolean>, Boolean> optimistically, Threads threads, int seed)
            throws Exception {
        var pair = new int[2];
        var writes = new AtomicInteger();
        var seeds = new SplittableRandom(seed);
        List<Task<Boolean>> tasks = new ArrayList<>();
        for (int left = seeds.nextInt(2, 12); left > 0; left--) {
            SplittableRandom random = seeds.split();
            tasks.add(threads.run(() -> {
                for (int i = 0; i < 40; i++) {
                    boolean writing = random.nextInt(4) == 0;
                    Lock side = writing ? lock.writeLock() : lock.readLock();
                    if (random.nextInt(3) == 0) {
                        assertThat(optimistically.apply(() -> pair[0] == pair[1]))
                                .as("not half a write")
                                .isTrue();
                    } else if (side.tryLock(
                            random.nextBoolean() ? Long.MAX_VALUE : 1L << random.nextInt(18), NANOSECONDS)) {
                        int before = writing ? pair[0]++ : pair[0];
                        if (random.nextInt(4) == 0) {
                            Thread.yield();
                        }
                        int after = writing ? pair[1]++ : pair[1];
                        side.unlock();
                        assertThat(after).isEqualTo(before);
                        writes.addAndGet(writing ? 1 : 0);
                    }
                }
            }));
        }
        for (Task<Boolean> task : tasks) {
            task.join();
        }
        assertThat(pair).containsOnly(writes.get());
    }
}
