package dev.contend.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.fiber.Scheduler;
import dev.contend.fiber.StuckException;
import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import dev.contend.process.State;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.testing.Garbage;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ClusterTest {
    @ParameterizedTest
    @EnumSource
    void threadsAtEveryNodeExcludeEachOtherByNameWhileSomeGiveUp(Cluster.Algorithm algorithm)
            throws InterruptedException {
        int[] counters = new int[2];
        AtomicIntegerArray entries = new AtomicIntegerArray(2);
        try (Cluster cluster = Cluster.start(algorithm, 3)) {
            Par.replicate(Execution.PLATFORM_THREADS, 12, pid -> {
                int name = pid % 2;
                Lock lock = cluster.lock(pid % 3 + 1, "name " + name);
                for (int i = 0; i < 20; i++) {
                    if (i % 2 == 0) {
                        lock.lockInterruptibly();
                    } else if (!lock.tryLock(5L * i, TimeUnit.MICROSECONDS)) {
                        continue;
                    }
                    int before = counters[name];
                    Thread.sleep(Duration.ofNanos(1));
                    counters[name] = before + 1;
                    entries.incrementAndGet(name);
                    lock.unlock();
                }
            });
        }
        assertThat(counters).containsExactly(entries.get(0), entries.get(1));
        assertThat(counters[0]).isGreaterThanOrEqualTo(60);
    }

    @Test
    void countsMessagesOnEveryKindOfThread() throws InterruptedException {
        for (Execution execution : List.of(Execution.VIRTUAL_THREADS, Execution.PLATFORM_THREADS, Execution.FIBERS)) {
            Cluster cluster = Cluster.start(execution, Cluster.Algorithm.CENTRAL, 3);
            try (cluster) {
                Lock lock = cluster.lock(1, "a");
                lock.lockInterruptibly();
                assertThat(lock.tryLock()).as("reentered").isTrue();
                lock.unlock();
                lock.unlock();
            }
            assertThat(cluster.messages()).isEqualTo(Map.of("REQUEST", 1L, "GRANT", 1L, "RELEASE", 1L));
        }
    }

    @ParameterizedTest
    @EnumSource
    void attemptsThatGiveUpLoseNothing(Cluster.Algorithm algorithm) throws InterruptedException {
        try (Cluster cluster = Cluster.start(algorithm, 3)) {
            Lock held = cluster.lock(1, "a");
            held.lockInterruptibly();
            assertThat(cluster.lock(2, "a").tryLock(2, TimeUnit.MILLISECONDS)).isFalse();
            Fork interrupted = Fork.start(_ -> cluster.lock(3, "a").lockInterruptibly());
            awaitWaiting(interrupted);
            interrupted.cancel();
            interrupted.join();
            assertThat(cluster.lock(2, "another").tryLock(30, TimeUnit.SECONDS)).isTrue();
            held.unlock();

            for (int node = 1; node <= 3; node++) {
                assertThat(cluster.lock(node, "a").tryLock(30, TimeUnit.SECONDS))
                        .isTrue();
                cluster.lock(node, "a").unlock();
            }
        }
    }

    @Test
    void aFiberThatIsFoundStuckGivesUpItsPlace() throws InterruptedException {
        Execution impatient = Execution.fibers(Scheduler.best().failingAfter(Duration.ZERO));
        try (Cluster cluster = Cluster.start(Cluster.Algorithm.LAMPORT, 3)) {
            take(cluster.lock(1, "a"));
            Lock wanted = cluster.lock(2, "a");
            for (Body attempt : List.<Body>of(_ -> take(wanted), _ -> wanted.lockInterruptibly())) {
                assertThatThrownBy(() -> Par.run(impatient, attempt)).isInstanceOf(StuckException.class);
            }
            cluster.lock(1, "a").unlock();
            assertThat(wanted.tryLock(30, TimeUnit.SECONDS)).isTrue();
        }
    }

    @Test
    void lockWaitsThroughAnInterruptAndKeepsIt() throws InterruptedException {
        try (Cluster cluster = Cluster.start(Cluster.Algorithm.RAYMOND, 2)) {
            Thread.currentThread().interrupt();
            take(cluster.lock(2, "a"));
            assertThat(Thread.interrupted()).isTrue();
            assertThat(cluster.lock(1, "a").tryLock()).isFalse();
            Par.run(_ -> assertThat(cluster.lock(2, "a").tryLock()).isFalse());
        }
    }

    @Test
    void closingWakesWaitersAndLetsTheHolderUnlock() throws InterruptedException {
        Cluster cluster = Cluster.start(Cluster.Algorithm.RICART_AGRAWALA, 2);
        List<Lock> locks = List.of(cluster.lock(1, "a"), cluster.lock(2, "a"));
        take(locks.getFirst());
        Fork waiters = Fork.replicate(
                4,
                pid -> assertThatThrownBy(locks.get(pid % 2)::lock)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessage("The lock \"a\" cannot be had: its cluster is closed"));
        awaitWaiting(waiters);
        cluster.close();
        waiters.join();

        locks.getFirst().unlock();
        assertThatThrownBy(locks.getFirst()::tryLock).hasMessageContaining("closed");
        assertThatThrownBy(() -> cluster.lock(1, "b")).hasMessageContaining("closed");
        cluster.close();
    }

    @Test
    void refusesMisuse() {
        assertThatThrownBy(() -> Cluster.start(Cluster.Algorithm.TOKEN_RING, 1))
                .hasMessage("token-ring needs at least 2 nodes, not 1");
        try (Cluster cluster = Cluster.start(Cluster.Algorithm.LAMPORT, 2)) {
            assertThatThrownBy(() -> cluster.lock(3, "a")).hasMessage("There is no node 3: the ids are 1 to 2");
            assertThatThrownBy(cluster.lock(1, "a")::unlock).isInstanceOf(IllegalMonitorStateException.class);
        }
    }

    private static void take(Lock lock) {
        lock.lock();
    }

    private static void awaitWaiting(Fork fork) throws InterruptedException {
        while (!fork.states().stream().allMatch(State.AWAIT::equals)) {
            Thread.sleep(1);
        }
    }

    @Test
    void offersEveryAlgorithmUnderItsOwnName() {
        assertThat(Cluster.Algorithm.values())
                .allMatch(algorithm ->
                        algorithm.name().equals(algorithm.protocol().name()))
                .hasSameSizeAs(MutexAlgorithm.values());
    }

    @ParameterizedTest
    @EnumSource(names = {"TOKEN_RING", "RICART_AGRAWALA"})
    @Timeout(120)
    @SuppressWarnings("LockNotBeforeTry") // The point is that no variable refers to the lock.
    void aNameIsForgottenOnlyWhenNobodyHoldsIt(Cluster.Algorithm algorithm) throws Exception {
        try (var cluster = Cluster.start(algorithm, 2)) {
            cluster.lock(1, "name").lock();
            var trace = List.of(new WeakReference<>(cluster.lock(2, "name")));
            assertThat(Garbage.survivors(trace, 3)).isOne();
            assertThat(cluster.lock(2, "name").tryLock(0, TimeUnit.SECONDS)).isFalse();
            cluster.lock(1, "name").unlock();
            assertThat(Garbage.survivors(trace, Garbage.COLLECTIONS)).isZero();
            cluster.lock(2, "name").lock();
            cluster.lock(2, "name").unlock();
        }
    }
}
