package dev.contend.suites.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.Channel;
import dev.contend.process.Par;
import dev.contend.suites.worker.Work;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IpcWorkloadsTest {
    private static final long TURN_NANOS = 5_000_000;

    /** The other transports differ only inside the library, whose own tests cover them. */
    @ParameterizedTest
    @EnumSource(names = {"FIBERS", "VIRTUAL", "PLATFORM", "UDP", "JDK_TCP_SPINNING"})
    void streamsForTwoTurnsAndLeavesNoChild(IpcContender contender) throws Exception {
        int burst = contender.burst(60_000);
        var driver = new RequestDriver(60_000, burst, Work.NONE);
        Route route = contender.route(60_000);
        try {
            route.turn(driver, TURN_NANOS);
            route.turn(driver, TURN_NANOS);
        } finally {
            route.close();
        }
        assertThat(driver.sent())
                .isPositive()
                .isEqualTo(burst * driver.burstTimes().getTotalCount());
        assertThat(route.processes()).filteredOn(ProcessHandle::isAlive).containsExactly(ProcessHandle.current());
    }

    @Test
    void catchesAMessageThatIsLostDamagedOrCut() {
        assertThatThrownBy(() -> streamThrough(message -> message[0] == 1 ? List.of() : List.of(message)))
                .hasMessage("message 2 came in place of 1");
        assertThatThrownBy(() -> streamThrough(message -> {
                    message[40]++;
                    return List.of(message);
                }))
                .hasMessageContaining("message 0 is damaged");
        assertThatThrownBy(() -> streamThrough(message -> List.of(Arrays.copyOf(message, 63))))
                .hasMessageContaining("message 0 is damaged");
    }

    private static void streamThrough(Function<byte[], List<byte[]>> fault) throws InterruptedException {
        Channel<byte[]> there = Channel.unbounded();
        Channel<byte[]> back = Channel.unbounded();
        var driver = new RequestDriver(64, 3, Work.NONE);
        Port faulty = new Port() {
            @Override
            public void send(byte[] message) throws InterruptedException {
                there.sendAll(fault.apply(message));
            }

            @Override
            public byte[] receive() throws InterruptedException {
                return back.receive();
            }
        };
        Par.run(pid -> driver.messages().answer(new Port.Local(back, there), 0), pid -> {
            driver.drive(faulty, 0);
            there.send(new byte[0]);
        });
    }
}
