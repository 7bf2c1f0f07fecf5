package dev.contend.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.sync.Event;
import dev.contend.testing.Garbage;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class EventLoopTest {
    private static final Duration FOR_EVER = Duration.ofSeconds(Long.MAX_VALUE);

    /** Plain lists: only the loop writes them, and closing publishes them. */
    private final List<Object> log = new ArrayList<>();

    private final List<Throwable> reported = new ArrayList<>();
    private final EventLoop loop = EventLoop.start(reported::add);

    @AfterEach
    void hasEndedWithNothingElseReported() throws Exception {
        assertThat(loop.tryClose(Duration.ofSeconds(20))).isTrue();
        assertThat(reported).isEmpty();
    }

    private static Runnable throwing(Error failure) {
        return () -> {
            throw failure;
        };
    }

    @Test
    void runsEachSendersCallbacksInOrderOnOneThreadThatThenEnds() throws Exception {
        Set<Thread> threads = new HashSet<>();
        List<List<Integer>> seen = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Integer> numbers = IntStream.range(0, 3_000).boxed().toList();
        var senders = seen.stream()
                .map(own -> Threads.PLATFORM.run(() -> numbers.forEach(n -> loop.execute(() -> {
                    threads.add(Thread.currentThread());
                    own.add(n);
                }))))
                .toList();
        for (Task<Boolean> sender : senders) {
            sender.join();
        }
        loop.close();

        assertThat(seen).containsOnly(numbers);
        assertThat(threads).hasSize(1);
        assertThat(threads.iterator().next().join(Duration.ofSeconds(20))).isTrue();
    }

    @Test
    void neverRunsACallbackInsideTheCallThatHandsItOver() {
        Callback<String> fired = Callback.create();
        fired.complete("when");
        loop.execute(() -> {
            loop.execute(() -> log.add("execute"));
            loop.when(fired, log::add);
            loop.after(Duration.ofSeconds(-1), () -> log.add("after"));
            log.add("returned");
        });
        loop.close();

        assertThat(log).containsExactly("returned", "execute", "when", "after");
    }

    @Test
    void runsDelayedCallbacksNeverEarlyAndTheEarliestFirst() {
        long began = System.nanoTime();
        EventLoop.Delayed distant = loop.after(FOR_EVER, () -> log.add("never"));
        for (int millis : List.of(5, 10, 15)) {
            loop.after(Duration.ofMillis(millis), () -> {
                assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(millis * 1_000_000L);
                log.add(millis);
            });
        }
        loop.after(Duration.ofMillis(20), () -> log.add(distant.cancel()));
        loop.close();

        assertThat(log).containsExactly(5, 10, 15, true);
    }

    @Test
    void neitherQueuedNorDelayedCallbacksStarveTheOthers() {
        loop.execute(() -> {
            repeatUntil("delayed", loop::execute);
            loop.after(Duration.ofMillis(2), () -> {
                log.add("delayed");
                repeatUntil("queued", again -> loop.after(Duration.ZERO, again));
                loop.execute(() -> log.add("queued"));
            });
        });
        loop.close();

        assertThat(log).containsExactly("delayed", "queued");
    }

    private void repeatUntil(String entry, Consumer<Runnable> again) {
        if (!log.contains(entry)) {
            again.accept(() -> repeatUntil(entry, again));
        }
    }

    @Test
    void aDelayedCallbackEitherRunsOrIsCancelled() {
        int cancelled = 0;
        for (int i = 0; i < 5_000; i++) {
            EventLoop.Delayed delayed = loop.after(Duration.ZERO, () -> log.add("ran"));
            if (i % 50 == 0) {
                LockSupport.parkNanos(1_000);
            }
            cancelled += delayed.cancel() ? 1 : 0;
            assertThat(delayed.cancel()).isFalse();
        }
        loop.close();

        assertThat(log).hasSize(5_000 - cancelled);
    }

    @Test
    void forgetsACancelledCallbackBeforeItsTime() throws Exception {
        var delayed = new WeakReference<>(loop.after(FOR_EVER, () -> log.add("never")));
        assertThat(delayed.get().cancel()).isTrue();

        assertThat(Garbage.survivors(List.of(delayed), Garbage.COLLECTIONS)).isZero();
    }

    @Test
    void reportsEachFailureAndGoesOn() {
        Callback<String> failing = Callback.create();
        failing.fail(new IOException("answer"));
        loop.execute(throwing(new AssertionError("queued")));
        loop.after(Duration.ZERO, throwing(new StackOverflowError("delayed")));
        loop.when(failing, log::add);
        loop.when(failing, log::add, failure -> log.add("handled " + failure.getMessage()));
        loop.execute(() -> log.add("goes on"));
        loop.close();

        assertThat(reported).extracting(Throwable::getMessage).containsExactlyInAnyOrder("queued", "delayed", "answer");
        assertThat(log).containsExactly("handled answer", "goes on");
        reported.clear();
    }

    @Test
    void withoutAWorkingReporterFailuresGoToTheThreadsHandler() {
        var broken = new Error("reporter");
        for (EventLoop other :
                List.of(EventLoop.start(), EventLoop.start(_ -> throwing(broken).run()))) {
            try (other) {
                other.execute(() -> Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
                    log.add(failure.getMessage());
                    throw new IllegalStateException("handler");
                }));
                other.execute(throwing(new Error("callback")));
                other.execute(() -> log.add("goes on"));
            }
        }

        assertThat(log).containsExactly("callback", "goes on", "callback", "reporter", "goes on");
    }

    @Test
    void anInterruptNeitherEndsTheLoopNorReachesTheNextCallback() throws Exception {
        Thread thread = Callback.await(done -> loop.execute(() -> done.complete(Thread.currentThread())));
        thread.interrupt();
        loop.after(Duration.ofMillis(2), () -> Thread.currentThread().interrupt());
        loop.after(Duration.ofMillis(2), () -> log.add(Thread.interrupted()));
        loop.close();

        assertThat(log).containsExactly(false);
    }

    @Test
    void closingWaitsForAnAnswerAndForWhatItsCallbackAdds() throws Exception {
        Callback<String> answer = Callback.create();
        loop.when(answer, text -> loop.after(Duration.ofMillis(2), () -> log.add(text)));

        assertThat(loop.tryClose(Duration.ofMillis(2))).isFalse();
        assertThatThrownBy(() -> loop.execute(() -> log.add("refused"))).hasMessage("The event loop is closed");
        Task<Boolean> closer = Threads.VIRTUAL.run(loop::close).blocked();
        answer.complete("answer");
        closer.join();

        assertThat(log).containsExactly("answer");
    }

    @Test
    void workThatRacesWithClosingIsEitherRefusedOrDone() throws Exception {
        for (int round = 0; round < 100; round++) {
            int[] done = {0};
            Event sending = Event.oneShot();
            EventLoop closing = EventLoop.start();
            Task<Integer> sender = Threads.PLATFORM.call(() -> {
                int accepted = 0;
                try {
                    for (; accepted < 20_000; accepted++) {
                        closing.execute(() -> done[0]++);
                        sending.set();
                    }
                    return accepted;
                } catch (RejectedExecutionException expected) {
                    return accepted;
                }
            });
            sending.await();
            closing.close();
            int doneWhenClosed = done[0];

            assertThat(sender.join()).isEqualTo(doneWhenClosed);
        }
    }

    @Test
    void aCallbackMayCloseItsOwnLoop() throws Exception {
        Callback.await(done -> loop.execute(() -> {
            loop.close();
            loop.execute(() -> log.add("still accepted"));
            done.complete(null);
        }));

        assertThatThrownBy(() -> loop.after(Duration.ZERO, () -> {})).isInstanceOf(RejectedExecutionException.class);
        loop.close();
        assertThat(log).containsExactly("still accepted");
    }

    @Test
    void anInterruptedCallerLosesNothing() {
        Callback<String> answer = Callback.create();
        Thread.currentThread().interrupt();
        loop.when(answer, log::add);
        loop.close();
        answer.complete("answer");

        assertThat(Thread.interrupted()).isTrue();
        loop.close();
        assertThat(log).containsExactly("answer");
    }

    @ParameterizedTest
    @MethodSource(CallbackTest.SCHEDULERS)
    void closingBlocksOnlyTheFiberThatCloses(Scheduler scheduler) throws Exception {
        FiberGroup.run(scheduler, () -> {
            Callback<String> answer = Callback.create();
            loop.when(answer, log::add);
            Fiber.start(() -> answer.complete("from another fiber"));
            loop.close();
        });

        assertThat(log).containsExactly("from another fiber");
    }

    @Test
    void aRefusedArgumentDoesNotKeepTheLoopFromEnding() {
        assertThatThrownBy(() -> loop.execute(null)).hasMessage("callback");
        assertThatThrownBy(() -> loop.after(null, () -> {})).hasMessage("The duration is null");
        assertThatThrownBy(() -> loop.when(null, _ -> {})).hasMessage("answer");
    }

    @Test
    void aBusyLoopStillRunsTheEarliestDueFirst() {
        List<String> order = new ArrayList<>();
        try (EventLoop busy = EventLoop.start()) {
            busy.execute(() -> {
                long began = System.nanoTime();
                busy.after(Duration.ofMillis(200), () -> order.add("late"));
                busy.after(Duration.ZERO, () -> order.add("early"));
                while (System.nanoTime() - began < 250_000_000) {
                    LockSupport.parkNanos(10_000_000);
                }
            });
        }
        assertThat(order).containsExactly("early", "late");
    }
}
