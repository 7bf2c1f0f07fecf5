package dev.contend.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.Channel;
import dev.contend.sync.Event;
import dev.contend.testing.Models;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Models.class)
@Timeout(60)
class ForkTest {
    private final Execution execution;

    ForkTest(Models model) {
        execution = model.get();
    }

    private static void awaitStates(Fork fork, State... states) throws InterruptedException {
        while (!fork.states().equals(List.of(states))) {
            Thread.sleep(1);
        }
    }

    @Test
    void statesFollowWhatTheMembersDo() throws Exception {
        Event go = Event.oneShot();
        Fork fork = Fork.start(execution, _ -> {}, _ -> go.await(), _ -> Self.block());
        awaitStates(fork, State.END, State.AWAIT, State.BLOCKED);
        assertThat(fork.tryJoin(Duration.ZERO)).isFalse();
        go.set();
        awaitStates(fork, State.END, State.END, State.BLOCKED);
        fork.member(2).wake();
        assertThat(fork.tryJoin(Duration.ofSeconds(30))).isTrue();
        assertThat(fork.states()).containsOnly(State.END);
    }

    @Test
    void aSuspensionTakesEffectAtAYieldAndEndsWithAWakeUp() throws Exception {
        AtomicLong rounds = new AtomicLong();
        Fork fork = Fork.start(
                execution,
                _ -> Seq.run(_ -> {
                    while (true) {
                        rounds.incrementAndGet();
                        Self.yield();
                    }
                }));
        for (int i = 0; i < 3; i++) {
            fork.suspend();
            awaitStates(fork, State.BLOCKED);
            long seen = rounds.get();
            Thread.sleep(3);
            assertThat(rounds).hasValue(seen);
            fork.wake();
            while (rounds.get() == seen) {
                Thread.sleep(1);
            }
        }
        fork.suspend();
        fork.cancel();
        fork.join();
    }

    @Test
    void aProcessThatIsSuspendedInAWaitKeepsWhatItIsGiven() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        AtomicReference<String> received = new AtomicReference<>();
        Fork fork = Fork.start(execution, _ -> received.set(channel.receive()));
        awaitStates(fork, State.AWAIT);
        fork.suspend();
        awaitStates(fork, State.BLOCKED);
        channel.send("kept");
        assertThat(fork.tryJoin(Duration.ofMillis(10))).isFalse();
        assertThat(received).hasNullValue();
        fork.wake();
        fork.join();
        assertThat(received).hasValue("kept");
    }

    @Test
    void noWakeUpIsLostBetweenTwoThatBlockInTurn() throws Exception {
        Channel<Member> handles = Channel.rendezvous();
        AtomicInteger turn = new AtomicInteger();
        Par.replicate(execution, 2, pid -> {
            Member other;
            if (pid == 0) {
                handles.send(Self.member());
                other = handles.receive();
            } else {
                other = handles.receive();
                handles.send(Self.member());
                other.wake();
            }
            for (int i = 0; i < 1_000; i++) {
                Self.block();
                assertThat(turn.getAndIncrement() % 2).isEqualTo(pid);
                other.wake();
            }
        });
        assertThat(turn).hasValue(2_000);
    }

    @Test
    void suspendingAndWakingAtRandomLosesNoElement() throws Exception {
        Channel<Integer> channel = Channel.buffered(1);
        AtomicLong sum = new AtomicLong();
        Fork fork = Fork.replicate(execution, 2, pid -> {
            for (int i = 1; i <= 3_000; i++) {
                if (pid == 0) {
                    channel.send(i);
                } else {
                    sum.addAndGet(channel.receive());
                }
            }
        });
        SplittableRandom random = new SplittableRandom(6);
        while (!fork.tryJoin(Duration.ZERO)) {
            Member member = fork.member(random.nextInt(2));
            member.suspend();
            Thread.sleep(Duration.ofNanos(random.nextInt(2) * 1_000L));
            member.wake();
        }
        assertThat(sum).hasValue(3_000L * 3_001 / 2);
    }

    @Test
    void cancellingOneMemberLeavesTheOthers() throws Exception {
        Fork fork = Fork.replicate(execution, 2, _ -> Event.oneShot().await());
        fork.member(0).cancel();
        awaitStates(fork, State.END, State.AWAIT);
        fork.cancel();
        fork.join();
    }

    @Test
    void everyJoinThrowsTheFailure() {
        RuntimeException failure = new IllegalStateException();
        Fork fork = Fork.start(execution, _ -> Self.block(), _ -> {
            throw failure;
        });
        assertThatThrownBy(fork::join).isSameAs(failure);
        assertThatThrownBy(() -> fork.tryJoin(Duration.ZERO)).isSameAs(failure);
    }

    @Test
    void aFailureInsideACancelledMemberIsNotLost() throws Exception {
        RuntimeException failure = new IllegalStateException();
        Fork fork = Fork.start(
                execution,
                _ -> Par.run(_ -> {
                    assertThatThrownBy(Self::block).isInstanceOf(InterruptedException.class);
                    throw failure;
                }));
        awaitStates(fork, State.AWAIT);
        fork.cancel();
        assertThatThrownBy(fork::join).isSameAs(failure);
    }

    @Test
    void aCancelledLoopOverAChannelHasNotFailed() throws Exception {
        Fork fork = Fork.start(execution, _ -> Channel.rendezvous().forEach(_ -> {}));
        fork.cancel();
        assertThat(fork.tryJoin(Duration.ofSeconds(30))).isTrue();
    }

    @Test
    void anEarlyWakeUpOutlastsASuspension() throws Exception {
        Event go = Event.oneShot();
        Fork fork = Fork.start(execution, _ -> {
            go.await();
            Self.block();
        });
        fork.wake();
        fork.suspend();
        fork.wake();
        go.set();
        assertThat(fork.tryJoin(Duration.ofSeconds(30))).isTrue();
    }
}
