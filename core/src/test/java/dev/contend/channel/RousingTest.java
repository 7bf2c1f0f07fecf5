package dev.contend.channel;

import static dev.contend.channel.BufferedChannel.MOST_OVERTAKEN;
import static dev.contend.testing.Threads.PLATFORM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.internal.WaitHook;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.State;
import dev.contend.testing.Task;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a buffered channel does while a platform thread that it has woken is on its way. Channels that do not spin ignore the clock, which makes the counts exact. */
@Timeout(60)
class RousingTest {
    private final AtomicInteger wakeUps = new AtomicInteger();
    private volatile boolean late = true;

    /** A thread whose wake-up takes until {@link #arrive}. */
    private final class Latecomer extends WaitHook {
        <T> Task<T> start(Callable<T> body) {
            var result = new FutureTask<>(body);
            return PLATFORM.call(() -> {
                        runWithin(result);
                        return result.get();
                    })
                    .blocked();
        }

        @Override
        public void unpark(Thread thread) {
            wakeUps.incrementAndGet();
            if (!late) {
                super.unpark(thread);
            }
        }
    }

    private void arrive(List<? extends Task<?>> tasks) {
        late = false;
        tasks.forEach(task -> LockSupport.unpark(task.thread()));
    }

    private <T> List<Task<T>> inLine(int count, Callable<T> body) {
        return Stream.generate(() -> new Latecomer().start(body)).limit(count).toList();
    }

    private static Channel<Integer> full(Channel<Integer> channel) {
        while (channel.trySend(0)) {}
        return channel;
    }

    @Test
    void aReceiverThatGetsNoCoreHoldsUpOnlyItsOwnElement() throws Exception {
        Channel<Integer> channel = Channel.buffered(8);
        List<Task<Integer>> receivers = inLine(2, channel::receive);
        channel.send(0);
        Thread.sleep(1);
        channel.send(1);
        assertThat(wakeUps).hasValue(2);
        arrive(receivers.subList(1, 2));
        assertThat(receivers.get(1).join()).isOne();
        arrive(receivers);
        assertThat(receivers.get(0).join()).isZero();
    }

    @Test
    void aSenderThatGetsNoCoreHoldsUpNoOther() throws Exception {
        Channel<Integer> channel = full(Channel.buffered(8));
        List<Task<Integer>> senders = inLine(2, () -> channel.sendBatch(List.of(7)));
        channel.receive();
        Thread.sleep(1);
        channel.receive();
        assertThat(wakeUps).hasValue(2);
        arrive(senders.subList(1, 2));
        assertThat(senders.get(1).join()).isOne();
        assertThat(channel.size()).isEqualTo(8);
        arrive(senders);
        assertThat(senders.get(0).join()).isOne();
    }

    @Test
    void oneReceiverIsWokenForManyElementsAndWakesTheNext() throws Exception {
        Channel<Integer> channel = BufferedChannel.bounded(8, false);
        List<Task<Integer>> receivers = inLine(4, channel::receive);
        channel.sendAll(List.of(0, 1, 2, 3));
        assertThat(wakeUps).hasValue(1);
        arrive(receivers.subList(0, 1));
        for (int i = 0; i < 4; i++) {
            assertThat(receivers.get(i).join()).isEqualTo(i);
        }
    }

    @Test
    void theFirstReceiverIsOvertakenNoMoreThanPromised() throws Exception {
        Channel<Integer> channel = BufferedChannel.unbounded(32, false);
        List<Task<Integer>> receivers = inLine(2, channel::receive);
        int taken = 0;
        for (int i = 0; i < 2 * MOST_OVERTAKEN + 2; i++) {
            channel.send(i);
            taken += channel.tryReceive() == null ? 0 : 1;
        }
        assertThat(taken).isEqualTo(2 * MOST_OVERTAKEN);
        arrive(receivers);
        assertThat(receivers.get(0).join()).isEqualTo(MOST_OVERTAKEN);
        assertThat(receivers.get(1).join()).isEqualTo(2 * MOST_OVERTAKEN + 1);
    }

    @Test
    void theFirstSenderIsOvertakenNoMoreThanPromised() throws Exception {
        Channel<Integer> channel = full(BufferedChannel.bounded(5, false));
        List<Task<Integer>> senders = inLine(1, () -> channel.sendBatch(List.of(-1)));
        int overtaken = 0;
        while (overtaken <= MOST_OVERTAKEN && channel.tryReceive() != null && channel.trySend(1)) {
            overtaken++;
        }
        assertThat(overtaken).isEqualTo(MOST_OVERTAKEN);
        assertThat(channel.tryReceiveBatch(9)).containsExactly(1, 1, 1, 1, -1);
        arrive(senders);
        senders.getFirst().join();
    }

    @Test
    void aSenderNeverFindsTheBufferFullWhileAReceiverWaits() throws Exception {
        Channel<Integer> channel = BufferedChannel.bounded(1, false);
        List<Task<Integer>> receivers = inLine(3, channel::receive);
        assertThat(channel.trySendBatch(List.of(0, 1, 2, 3, 4))).isEqualTo(4);
        arrive(receivers);
        for (int i = 0; i < 3; i++) {
            assertThat(receivers.get(i).join()).isEqualTo(i);
        }
    }

    @Test
    void aSenderThatHadRoomBeforeTheCloseHasSent() throws Exception {
        Channel<Integer> channel = full(BufferedChannel.bounded(1, false));
        List<Task<Integer>> senders = inLine(1, () -> channel.sendBatch(List.of(7)));
        channel.receive();
        channel.close();
        arrive(senders);
        assertThat(senders.getFirst().join()).isOne();
        assertThat(channel).containsExactly(7);
    }

    @Test
    void aRousedReceiverThatIsServedPassesOverARemovedElement() throws Exception {
        Channel<Integer> channel = BufferedChannel.bounded(4, false);
        List<Task<Integer>> receivers = inLine(2, channel::receive);
        channel.sendAll(List.of(0, 1, 2));
        assertThat(channel.asQueue().remove(1)).isTrue();
        arrive(receivers.subList(0, 1));
        assertThat(receivers.get(0).join()).isZero();
        assertThat(receivers.get(1).join()).isEqualTo(2);
        assertThat(channel.size()).isZero();
    }

    @Test
    void aProcessThatIsSuspendedAroundItsRousingHoldsUpNobody() throws Exception {
        for (int round = 0; round < 200; round++) {
            Channel<Integer> channel = BufferedChannel.bounded(4, false);
            var over = new CountDownLatch(1);
            Fork first = Fork.start(Execution.PLATFORM_THREADS, _ -> {
                channel.receive();
                over.await();
            });
            while (first.member(0).state() != State.AWAIT) {
                LockSupport.parkNanos(50_000);
            }
            Task<Integer> second = PLATFORM.call(channel::receive).blocked();
            channel.sendAll(List.of(0, 1));
            first.suspend();
            assertThat(second.join()).isOne();
            first.wake();
            over.countDown();
            first.join();
        }
    }
}
