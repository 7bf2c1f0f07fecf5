package dev.contend.channel;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Explores interleavings. Operations that wait come in pairs that always let each other finish. Lincheck lets {@code
 * park} return for no reason, so lost wake-ups are for {@link StressTest}.
 */
public class LincheckTest {
    public abstract static class Receiving {
        final Channel<Integer> channel;

        Receiving(Channel<Integer> channel) {
            this.channel = channel;
        }

        final Object send(int element) {
            try {
                return channel.trySend(element);
            } catch (ChannelClosedException e) {
                return "closed";
            }
        }

        final Object receive() {
            try {
                return channel.tryReceive();
            } catch (ChannelClosedException e) {
                return "closed";
            }
        }
    }

    public abstract static class Shared extends Receiving {
        Shared(Channel<Integer> channel) {
            super(channel);
        }

        @Operation
        public Object trySend(int element) {
            return send(element);
        }

        @Operation
        public Object tryReceive() {
            return receive();
        }

        @Operation
        public int size() {
            return channel.size();
        }

        @Operation(runOnce = true)
        public void close() {
            channel.close();
        }
    }

    public static class Ring extends Shared {
        public Ring() {
            super(BufferedChannel.bounded(2, false));
        }
    }

    public static class Chain extends Shared {
        public Chain() {
            super(BufferedChannel.unbounded(1, false));
        }
    }

    /** The planted bug: a buffer whose ends have no guards. */
    public static class Unguarded {
        private final Object[] slots = BufferCursor.newRing(2);
        private final BufferCursor tail = new BufferCursor(slots);
        private final BufferCursor head = new BufferCursor(slots);

        @Operation
        public boolean trySend(int element) {
            return tail.put(element);
        }

        @Operation
        public Object tryReceive() {
            return head.take();
        }
    }

    /** A counter that travels through two channels as their only element, so that every other operation must wait. */
    public static class Token {
        private final Channel<Integer> left = BufferedChannel.bounded(1, false);
        private final Channel<Integer> right = BufferedChannel.bounded(1, false);
        private final Channel<Integer> direct = new RendezvousChannel<>(false);
        private final Select<Integer> any =
                Select.byPriority(direct.onReceive(x -> x), left.onReceive(x -> x), right.onReceive(x -> x));

        public Token() {
            left.trySend(0);
        }

        @Operation
        public int passLeft() throws InterruptedException {
            int count = any.await();
            left.send(count + 1);
            return count;
        }

        @Operation
        public int passDirectlyOrRight() throws InterruptedException {
            int count = any.await();
            return Select.byPriority(direct.onSend(count + 1, () -> count), right.onSend(count + 1, () -> count))
                    .await();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Ring.class, Chain.class})
    void channelsAreLinearizable(Class<?> operations) {
        check(operations, 3, 6);
    }

    @Test
    void waitingSelectsAreLinearizable() {
        check(Token.class, 2, 2);
    }

    @Test
    void catchesABufferWithoutGuards() {
        assertThatThrownBy(() -> check(Unguarded.class, 3, 6))
                .isInstanceOf(LincheckAssertionError.class)
                .hasMessageContaining("Invalid execution results");
    }

    private static void check(Class<?> operations, int operationsPerThread, int scenarios) {
        new ModelCheckingOptions()
                .threads(2)
                .actorsPerThread(operationsPerThread)
                .actorsBefore(1)
                .actorsAfter(2)
                .iterations(scenarios)
                .invocationsPerIteration(Integer.getInteger("lincheck.interleavings", 150))
                .minimizeFailedScenario(false)
                .check(operations);
    }
}
