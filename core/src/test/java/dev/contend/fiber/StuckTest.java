package dev.contend.fiber;

import static dev.contend.fiber.FiberContractTest.holding;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.Channel;
import dev.contend.channel.Select;
import dev.contend.channel.Timer;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import dev.contend.process.Self;
import dev.contend.sync.Barrier;
import dev.contend.sync.Event;
import dev.contend.sync.Mutex;
import dev.contend.sync.Semaphore;
import dev.contend.testing.Schedulers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Schedulers.class)
@Timeout(60)
class StuckTest {
    private final Scheduler scheduler;

    StuckTest(Schedulers kind) {
        scheduler = kind.get();
    }

    @Test
    void aCycleOfMutexesIsProvedAndUnwound() {
        List<Lock> forks = List.of(Mutex.create(), Mutex.fair());
        assertThatThrownBy(() -> Par.replicate(Execution.fibers(scheduler), 2, pid -> {
                    Self.name("diner " + pid);
                    holding(forks.get(pid), () -> {
                        Self.yield();
                        holding(forks.get(1 - pid), () -> {});
                    });
                }))
                .isInstanceOf(StuckException.class)
                .hasNoSuppressedExceptions()
                .hasMessageContaining("diner 0 waits for mutex #1, held by diner 1")
                .hasMessageContaining("diner 1 waits for mutex #2, held by diner 0");
        assertThat(forks).allMatch(Lock::tryLock);
    }

    @Test
    void aCycleOfJoinsIsProved() {
        Fiber[] pair = new Fiber[2];
        assertThatThrownBy(() -> FiberGroup.run(scheduler, () -> {
                    pair[0] = Fiber.start(() -> pair[1].join());
                    pair[1] = Fiber.start(() -> pair[0].join());
                }))
                .hasMessageContaining("fiber 2 waits for fiber 3")
                .hasMessageContaining("fiber 3 waits for fiber 2");
    }

    @Test
    void aWaitThatAThreadCanEndIsLeftAlone() throws Exception {
        Lock lock = Mutex.create();
        FiberGroup[] group = new FiberGroup[1];
        holding(lock, () -> {
            group[0] = FiberGroup.start(
                    scheduler, () -> Fiber.start(() -> holding(lock, () -> {})).join());
            assertThat(group[0].tryJoin(Duration.ofMillis(150))).isFalse();
        });
        group[0].join();
    }

    @Test
    void aGroupThatTalksToNobodyFailsOnAnyWait() {
        Channel<Integer> channel = Channel.rendezvous();
        Barrier barrier = Barrier.of(2);
        assertThatThrownBy(() -> Par.run(
                        Execution.fibers(scheduler.failingAfter(Duration.ZERO)),
                        _ -> Par.run(_ -> channel.receive(), _ -> channel.receive()),
                        _ -> Semaphore.of(0).acquire(),
                        _ -> barrier.await(),
                        _ -> Self.block(),
                        _ -> {
                            Self.member().suspend();
                            Event.oneShot().await();
                        }))
                .isInstanceOf(StuckException.class)
                .hasMessageContainingAll(
                        "process 0 waits for process 0, process 1",
                        "process 1 waits for semaphore #1",
                        "process 2 waits for barrier #2",
                        "waits for a wake-up",
                        "process 0 waits for channel #3",
                        "process 1 waits for channel #3");
        assertThat(channel.trySend(1)).as("no receiver is left behind").isFalse();
        assertThat(barrier.isBroken()).isTrue();
    }

    @Test
    void aLongReportIsCutShort() {
        Event never = Event.oneShot();
        assertThatThrownBy(() ->
                        Par.replicate(Execution.fibers(scheduler.failingAfter(Duration.ZERO)), 100, _ -> never.await()))
                .hasMessageEndingWith("and 80 more");
    }

    @Test
    void aTimerThatWasCancelledIsNoLongerAnExcuse() {
        Timer timer = Timer.after(Duration.ofMillis(200));
        assertThatThrownBy(() -> FiberGroup.run(scheduler.failingAfter(Duration.ZERO), () -> {
                    Fiber.start(timer::cancel);
                    Select.of(timer.onTick(() -> true)).await();
                    Event.oneShot().await();
                }))
                .isInstanceOf(StuckException.class);
    }
}
