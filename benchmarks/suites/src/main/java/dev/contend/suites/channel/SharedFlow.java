package dev.contend.suites.channel;

import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowTimer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A flow with several receivers, each a share of the fairness. One cannot know how many elements the others have taken, so
 * the numbers must not repeat, and each element is a new object. Each receiver checks that a sender's numbers rise, and a
 * sum of hashes shows at the end that together they got the elements that were sent.
 */
final class SharedFlow implements Flow {
    private final List<Rising> receivers;
    private final List<NumberingSender> senders;

    SharedFlow(int senderCount, int receiverCount, int backlog, WindowTimer windowTimer) {
        receivers = Stream.generate(() -> new Rising(senderCount, windowTimer.newWindow()))
                .limit(receiverCount)
                .toList();
        MeasurementWindow anyWindow = receivers.getFirst().window;
        var sending = new AtomicInteger(senderCount);
        // Only the last sender to stop knows that nothing will follow its ends.
        senders = IntStream.range(0, senderCount)
                .mapToObj(id -> new NumberingSender(
                        id, anyWindow, false, backlog, () -> sending.decrementAndGet() == 0 ? receiverCount : 0))
                .toList();
    }

    @Override
    public List<? extends Sender> senders() {
        return senders;
    }

    @Override
    public List<? extends Receiver> receivers() {
        return receivers;
    }

    @Override
    public void verify() {
        Flow.requireAllArrived(
                senders.stream().mapToLong(NumberingSender::sent).sum(),
                receivers.stream()
                        .mapToLong(receiver -> receiver.window.operations())
                        .sum());
        long expected = 0;
        for (int id = 0; id < senders.size(); id++) {
            for (long number = senders.get(id).sent() - 1; number >= 0; number--) {
                expected += hash(id, number);
            }
        }
        if (receivers.stream().mapToLong(Rising::checksum).sum() != expected) {
            throw new AssertionError("some elements were lost, and as many others repeated");
        }
    }

    /** Not linear, or two errors could cancel out. */
    private static long hash(int sender, long number) {
        long product = (number + ((long) sender << 40)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    private static final class Rising extends Receiver {
        /** Keeps other receivers' writes off the cache lines of the state. */
        private static final int PADDING = 16;

        private static final int CHECKSUM = PADDING;
        private static final int FIRST_SENDER = CHECKSUM + 1;

        final MeasurementWindow window;

        /** The checksum, and for each sender the least number that may still come. */
        private final long[] state;

        Rising(int senders, MeasurementWindow window) {
            super(1);
            this.window = window;
            state = new long[FIRST_SENDER + senders + PADDING];
        }

        @Override
        void check(Element message) {
            if (message.number < state[FIRST_SENDER + message.sender]) {
                throw new AssertionError("an element was repeated or out of order: sender " + message.sender
                        + "'s element " + message.number + " came too late");
            }
            state[FIRST_SENDER + message.sender] = message.number + 1;
            state[CHECKSUM] += hash(message.sender, message.number);
            window.count();
        }

        long checksum() {
            return state[CHECKSUM];
        }
    }
}
