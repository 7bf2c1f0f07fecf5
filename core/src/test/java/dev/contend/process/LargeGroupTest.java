package dev.contend.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.sync.Event;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Teams of virtual threads that start in waves. */
@Timeout(60)
class LargeGroupTest {
    private static final int MANY = 5003;

    @ParameterizedTest
    @ValueSource(ints = {ProcessGroup.LEAST_WAVE, ProcessGroup.LEAST_WAVE + 1, 2 * ProcessGroup.LEAST_WAVE + 3, MANY})
    void eachMemberRunsOnceOnAThreadOfItsOwnThatIsDeadAfterwards(int size) throws Exception {
        int[] runs = new int[size];
        Thread[] threads = new Thread[size];
        Par.replicate(size, pid -> {
            runs[pid]++;
            threads[pid] = Thread.currentThread();
        });
        assertThat(threads).noneMatch(Thread::isAlive).doesNotHaveDuplicates();
        assertThat(runs).containsOnly(1);
    }

    @Test
    void allStartThoughNoneEnds() throws Exception {
        var arrived = new CountDownLatch(MANY);
        Par.replicate(MANY, _ -> {
            arrived.countDown();
            arrived.await();
        });
        assertThat(arrived.getCount()).isZero();
    }

    @Test
    void aFailureReachesTheMembersThatStartAfterIt() {
        Event never = Event.oneShot();
        var failure = new IllegalStateException("the first member");
        var interrupted = new AtomicInteger();
        assertThatThrownBy(() -> Par.replicate(MANY, pid -> {
                    if (pid == 0) {
                        throw failure;
                    }
                    try {
                        never.await();
                    } catch (InterruptedException _) {
                        interrupted.incrementAndGet();
                    }
                }))
                .isSameAs(failure)
                .hasNoSuppressedExceptions();
        assertThat(interrupted).hasValue(MANY - 1);
    }

    @Test
    void aForkHasEveryHandleFromItsStartAndStartsAllWhileSuspended() throws Exception {
        Event never = Event.oneShot();
        var begun = new CountDownLatch(MANY);
        Fork fork = Fork.replicate(MANY, _ -> {
            begun.countDown();
            never.await();
        });
        Member last = fork.member(MANY - 1);
        fork.suspend();
        begun.await();
        fork.cancel();
        fork.join();
        assertThat(fork.member(MANY - 1)).isSameAs(last);
        assertThat(fork.states()).hasSize(MANY).containsOnly(State.END);
    }

    @Test
    void aSweepLetsGoOnlyOfMembersWhoseThreadsAreDead() throws Exception {
        var processTable = new ProcessTable(Execution.VIRTUAL_THREADS, 3, false);
        processTable.enrol(0, 3);
        ProcessControl dead = processTable.get(0);
        ProcessControl endedOnALiveThread = processTable.get(1);
        ProcessControl notBegun = processTable.get(2);
        Thread.startVirtualThread(() -> dead.live(_ -> {})).join();
        endedOnALiveThread.live(_ -> {});
        endedOnALiveThread.end();

        assertThat(processTable.sweep(0, 3)).isEqualTo(2);

        assertThat(processTable.contains(dead)).isFalse();
        assertThat(processTable.contains(endedOnALiveThread)).isTrue();
        assertThat(processTable.contains(notBegun)).isTrue();
    }
}
