package dev.contend.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.Channel;
import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.sync.Barrier;
import dev.contend.sync.Event;
import dev.contend.sync.Store;
import dev.contend.testing.Models;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Models.class)
@Timeout(60)
class ConstructorsTest {
    private final Models model;
    private final Execution execution;
    private final Queue<String> log = new ConcurrentLinkedQueue<>();

    ConstructorsTest(Models model) {
        this.model = model;
        execution = model.get();
    }

    private static String place() {
        return Fiber.isInside() ? "fiber" : Thread.currentThread().isVirtual() ? "virtual" : "platform";
    }

    @Test
    void membersRunTogetherWhereTheArgumentSaysAndNestedOnesInheritThat() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        Par.run(
                execution,
                pid -> channel.send(pid + " " + place()),
                _ -> Seq.run(_ -> Par.run(_ -> log.add(channel.receive() + " " + place()))));
        String expected = switch (model) {
            case OWN_CARRIER, BATON -> "fiber";
            case VIRTUAL -> "virtual";
            case PLATFORM -> "platform";
        };
        assertThat(log).containsExactly("0 " + expected + " " + expected);
    }

    @ParameterizedTest
    @EnumSource(Models.class)
    void anyModelNestsInAnother(Models inner) throws Exception {
        Barrier all = Barrier.of(3);
        Par.run(
                execution,
                _ -> Par.replicate(inner.get(), 2, _ -> {
                    all.await();
                    log.add("inner");
                }),
                _ -> all.await());
        assertThat(log).hasSize(2);
    }

    @Test
    void theEnvironmentIsSharedByAWholeTree() throws Exception {
        Store<Object> environment = Store.create();
        Body count = _ -> Self.environment().update("count", 0, n -> (Integer) n + 1);
        Par.replicate(
                execution.sharing(environment),
                3,
                _ -> Seq.run(
                        count,
                        _ -> Fork.replicate(Execution.VIRTUAL_THREADS, 2, count).join()));
        assertThat(environment.get("count")).contains(9);
        Seq.run(
                execution,
                count,
                _ -> log.add("" + Self.environment().get("count").orElseThrow()));
        assertThat(log).containsExactly("1");
    }

    @Test
    void aSequenceStopsAtItsFirstFailure() {
        IOException failure = new IOException();
        assertThatThrownBy(() -> Seq.replicate(execution, 5, pid -> {
                    log.add("" + pid);
                    if (pid == 2) {
                        throw failure;
                    }
                }))
                .isInstanceOf(CompletionException.class)
                .hasCause(failure);
        assertThat(log).containsExactly("0", "1", "2");
    }

    @Test
    void aFailureInterruptsTheOthersAndSuppressesLaterOnes() {
        AssertionError first = new AssertionError("first");
        RuntimeException later = new IllegalStateException("later");
        assertThatThrownBy(() -> Par.run(
                        execution,
                        _ -> {
                            throw first;
                        },
                        _ -> Par.run(_ -> Self.block()),
                        _ -> {
                            assertThatThrownBy(Event.oneShot()::await).isInstanceOf(InterruptedException.class);
                            throw later;
                        }))
                .isSameAs(first);
        assertThat(first.getSuppressed()).containsExactly(later);
    }

    @Test
    void aFailureAlsoEndsTheFibersThatWereForkedAndLeft() {
        assertThatThrownBy(() -> Par.run(execution, _ -> {
                    if (Fiber.isInside()) {
                        Fork.start(_ -> Event.oneShot().await());
                    }
                    throw new IllegalStateException("planted");
                }))
                .hasMessage("planted")
                .hasNoSuppressedExceptions();
    }

    @Test
    void anInterruptedCallerWaitsForItsMembers() throws Exception {
        Barrier begun = Barrier.of(3);
        Task<Boolean> caller = Threads.VIRTUAL.run(() -> Par.replicate(execution, 2, _ -> {
            begun.await();
            assertThatThrownBy(Self::block).isInstanceOf(InterruptedException.class);
            Self.sleep(Duration.ofMillis(10));
            log.add("tidied");
        }));
        begun.await();
        caller.thread().interrupt();
        assertThatThrownBy(caller::join)
                .isInstanceOf(InterruptedException.class)
                .hasNoSuppressedExceptions();
        assertThat(log).hasSize(2);
    }

    @Test
    void nothingRunsOnBadInput() throws Exception {
        Body logs = _ -> log.add("ran");
        assertThatThrownBy(() -> Par.run(execution, logs, null)).hasMessage("Body 1 is null");
        assertThatThrownBy(() -> Fork.replicate(execution, -1, logs)).hasMessageContaining("negative");
        assertThatThrownBy(Self::environment).hasMessageContaining("Only a member");
        Par.run(execution);
        Fork.replicate(execution, 0, logs).join();
        assertThat(log).isEmpty();
    }

    @Test
    void cancellingOneMemberOfASequenceLeavesTheNext() throws Exception {
        Seq.run(execution, _ -> Self.member().cancel(), _ -> log.add("next"));
        assertThat(log).containsExactly("next");
    }

    @Test
    void aParThatItsGroupCutsShortSaysSoAndItsMembersAreInterruptedOnce() throws Exception {
        FiberGroup.run(() -> {
            FiberGroup.current().cancel();
            assertThatThrownBy(() -> Par.run(_ -> {
                        assertThatThrownBy(Self::block).isInstanceOf(InterruptedException.class);
                        Self.sleep(Duration.ofMillis(1));
                        log.add("tidied");
                    }))
                    .isInstanceOf(InterruptedException.class);
            assertThatThrownBy(() -> Par.run(_ -> Self.block())).isInstanceOf(InterruptedException.class);
        });
        assertThat(log).containsExactly("tidied");
    }
}
