package dev.contend.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.contend.channel.Channel;
import dev.contend.channel.Select;
import dev.contend.channel.Timer;
import dev.contend.sync.Barrier;
import dev.contend.sync.Event;
import dev.contend.sync.Mutex;
import dev.contend.sync.Semaphore;
import dev.contend.sync.SpinLocks;
import dev.contend.testing.Schedulers;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Schedulers.class)
@Timeout(60)
class FiberContractTest {
    private final Schedulers kind;
    private final Scheduler scheduler;
    private final List<String> log = new ArrayList<>();

    FiberContractTest(Schedulers kind) {
        this.kind = kind;
        scheduler = kind.get();
    }

    @Test
    void fibersTakeTurnsInTheOrderInWhichTheyBecameReady() throws Exception {
        FiberGroup.run(scheduler, () -> {
            Fiber late = Fiber.create(() -> log.add("late"));
            for (String name : List.of("a", "b")) {
                Fiber.start(() -> {
                    log.add(name + 1);
                    Fiber.yield();
                    log.add(name + 2);
                });
            }
            log.add("first");
            Fiber.yield();
            late.ready();
            assertThatThrownBy(late::ready).hasMessageContaining("before");
            late.join();
            log.add("joined");
        });
        assertThat(log).containsExactly("first", "a1", "b1", "a2", "b2", "late", "joined");
    }

    /** One fiber waits, and can only be released by a second that starts after it. */
    private void releases(Routine waiting, Routine releasing) throws Exception {
        log.clear();
        FiberGroup.run(scheduler, () -> {
            Fiber.start(() -> {
                log.add("releasing");
                releasing.run();
            });
            waiting.run();
            log.add("released");
        });
        assertThat(log).containsExactly("releasing", "released");
    }

    @Test
    void eachPrimitiveBlocksOnlyTheFiberThatWaits() throws Exception {
        for (Channel<Integer> channel : List.<Channel<Integer>>of(
                Channel.rendezvous(), Channel.buffered(1), Channel.unbounded(), Channel.oneToOne(4))) {
            releases(channel::receive, () -> channel.send(1));
            releases(Select.of(channel.onReceive(x -> x))::await, () -> channel.send(1));
        }
        for (Semaphore permits : List.of(Semaphore.of(0), Semaphore.fair(0))) {
            releases(permits::acquire, permits::release);
        }
        Barrier barrier = Barrier.of(2);
        releases(barrier::await, barrier::await);
        Event event = Event.oneShot();
        releases(event::await, event::set);
        releases(() -> Fiber.sleep(Duration.ofMillis(20)), () -> {});
    }

    @Test
    void aLockThatIsHeldOverAYieldBlocksOnlyThoseThatWantIt() throws Exception {
        for (Lock lock : List.of(Mutex.create(), Mutex.fair(), SpinLocks.ticket(), SpinLocks.mcs())) {
            int[] count = {0};
            FiberGroup.run(scheduler, () -> {
                for (int i = 0; i < 5; i++) {
                    Fiber.start(() -> {
                        lock.lock();
                        try {
                            int seen = count[0];
                            Fiber.yield();
                            count[0] = seen + 1;
                        } finally {
                            lock.unlock();
                        }
                    });
                }
            });
            assertThat(count[0]).isEqualTo(5);
        }
    }

    @Test
    void aConditionWorksBetweenFibers() throws Exception {
        Lock lock = Mutex.create();
        Condition signalled = lock.newCondition();
        releases(
                () -> holding(lock, () -> {
                    while (log.isEmpty()) {
                        signalled.await();
                    }
                }),
                () -> holding(lock, signalled::signal));
    }

    static void holding(Lock lock, Routine section) throws Exception {
        lock.lock();
        try {
            section.run();
        } finally {
            lock.unlock();
        }
    }

    @Test
    void fibersTalkToThreadsAndToOtherGroups() throws Exception {
        int rounds = 2_000;
        List<Channel<Integer>> ring =
                Stream.generate(Channel::<Integer>rendezvous).limit(4).toList();
        IntFunction<Routine> relay = place -> () -> {
            for (int i = 0; i < rounds; i++) {
                ring.get(place + 1 & 3).send(ring.get(place).receive() + 1);
            }
        };
        Task<Boolean> platform = Threads.PLATFORM.run(relay.apply(0)::run);
        Task<Boolean> virtual = Threads.VIRTUAL.run(relay.apply(1)::run);
        FiberGroup other = FiberGroup.start(Scheduler.baton(), relay.apply(2));
        int[] token = {0};
        FiberGroup.run(scheduler, () -> {
            for (int i = 0; i < rounds; i++) {
                ring.get(0).send(token[0]);
                token[0] = ring.get(3).receive();
            }
        });
        platform.join();
        virtual.join();
        other.join();
        assertThat(token[0]).isEqualTo(3 * rounds);
    }

    @Test
    void aTimerEndsAWaitThatIsNotStuck() throws Exception {
        FiberGroup.run(scheduler.failingAfter(Duration.ZERO), () -> {
            Timer timer = Timer.after(Duration.ofMillis(150));
            log.add(Select.of(timer.onTick(() -> "tick")).await());
        });
        assertThat(log).containsExactly("tick");
    }

    @Test
    void aBlockInTheJdkHoldsUpTheGroupOnlyWithTheBaton() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        boolean[] othersRan = {false};
        FiberGroup.run(scheduler, () -> {
            Fiber.start(latch::countDown);
            othersRan[0] = latch.await(kind == Schedulers.BATON ? 50 : 30_000, TimeUnit.MILLISECONDS);
        });
        assertThat(othersRan[0]).isEqualTo(kind == Schedulers.OWN_CARRIER);
    }

    @Test
    void aVirtualThreadThatAFiberStartsIsNoFiberAndOutlivesTheGroup() throws Exception {
        Event go = Event.oneShot();
        List<Task<Boolean>> started = new ArrayList<>();
        FiberGroup.run(
                scheduler,
                () -> started.add(Threads.VIRTUAL.call(() -> {
                    go.await();
                    Thread.sleep(1);
                    return Fiber.isInside();
                })));
        go.set();
        assertThat(started.getFirst().join()).isFalse();
    }

    @Test
    void theFirstFailureCancelsTheOthersAndLaterOnesAreSuppressed() {
        IOException first = new IOException("first");
        Throwable thrown = catchThrowable(() -> FiberGroup.run(scheduler, () -> {
            Fiber.start(() -> Event.oneShot().await());
            Fiber.start(() -> {
                try {
                    Event.oneShot().await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException("later", e);
                }
            });
            Fiber.yield();
            throw first;
        }));
        assertThat(thrown).isInstanceOf(CompletionException.class).hasCause(first);
        assertThat(thrown.getSuppressed()).singleElement().hasFieldOrPropertyWithValue("message", "later");
    }

    @Test
    void anInterruptedCallerEndsTheGroupFirst() throws Exception {
        Event waiting = Event.oneShot();
        Task<Boolean> caller = Threads.PLATFORM.run(() -> FiberGroup.run(scheduler, () -> {
            try {
                waiting.set();
                Event.oneShot().await();
            } finally {
                log.add("unwound");
            }
        }));
        waiting.await();
        caller.thread().interrupt();
        assertThatThrownBy(caller::join).isInstanceOf(InterruptedException.class);
        assertThat(log).containsExactly("unwound");
    }

    @Test
    void aGroupCanBeJoinedWithALimitAndCancelled() throws Exception {
        FiberGroup group = FiberGroup.start(scheduler, () -> Event.oneShot().await());
        assertThat(group.tryJoin(Duration.ofMillis(5))).isFalse();
        group.cancel();
        assertThat(group.tryJoin(Duration.ofSeconds(30))).isTrue();
    }

    @Test
    void tenThousandFibersWaitAtOnce() throws Exception {
        int[] passed = {0};
        Barrier barrier = Barrier.of(10_000);
        FiberGroup.run(scheduler, () -> {
            for (int i = 0; i < barrier.parties(); i++) {
                Fiber.start(() -> {
                    barrier.await();
                    passed[0]++;
                });
            }
        });
        assertThat(passed[0]).isEqualTo(10_000);
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(() -> Fiber.start(() -> {})).hasMessageContaining("FiberGroup.run");
        assertThatThrownBy(Fiber::yield).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> scheduler.failingAfter(Duration.ofSeconds(-1))).hasMessageContaining("negative");
        assertThatThrownBy(() ->
                        FiberGroup.run(scheduler, () -> FiberGroup.current().join()))
                .hasMessageContaining("its own group");
    }

    @Test
    void readingAFibersStackEarnsItNoTurn() throws Exception {
        Thread[] watched = new Thread[1];
        FiberGroup.run(scheduler, () -> {
            Fiber other = Fiber.start(() -> {
                watched[0] = Thread.currentThread();
                for (int i = 0; i < 3; i++) {
                    log.add("other");
                    Fiber.yield();
                }
            });
            for (int i = 0; i < 3; i++) {
                Fiber.yield();
                assertThat(watched[0].getStackTrace()).isNotEmpty();
                log.add("first");
            }
            other.join();
            Fiber.sleep(Duration.ofMillis(1));
        });
        assertThat(log).containsExactly("other", "first", "other", "first", "other", "first");
    }

    @Test
    void aFiberThatAThreadHasWokenGoesBeforeOneThatYieldsLater() throws Exception {
        Event wake = Event.oneShot();
        FiberGroup.run(scheduler, () -> {
            Fiber.start(() -> {
                wake.await();
                log.add("woken");
            });
            Fiber.yield();
            Task<Boolean> waker = Threads.PLATFORM.run(wake::set);
            while (waker.thread().isAlive()) {
                Thread.onSpinWait();
            }
            Fiber.yield();
            log.add("yielder");
        });
        assertThat(log).containsExactly("woken", "yielder");
    }
}
