package dev.contend.suites.channel;

import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowTimer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A flow with one receiver, which knows what must come next from each sender. Each sender is a share of the fairness. */
final class SoleFlow implements Flow {
    private final MeasurementWindow[] arrivals;
    private final List<NumberingSender> senders;
    private final Receiver receiver;

    SoleFlow(int senderCount, int backlog, WindowTimer windowTimer) {
        this(0, senderCount, backlog, windowTimer);
    }

    /** With senders that are numbered from {@code firstId}, for flows that share a channel. */
    SoleFlow(int firstId, int senderCount, int backlog, WindowTimer windowTimer) {
        arrivals = Stream.generate(windowTimer::newWindow).limit(senderCount).toArray(MeasurementWindow[]::new);
        receiver = new InOrder(firstId, arrivals);
        senders = IntStream.range(0, senderCount)
                .mapToObj(index -> new NumberingSender(firstId + index, arrivals[index], true, backlog, () -> 1))
                .toList();
    }

    @Override
    public List<? extends Sender> senders() {
        return senders;
    }

    @Override
    public List<? extends Receiver> receivers() {
        return List.of(receiver);
    }

    @Override
    public void verify() {
        for (int id = 0; id < arrivals.length; id++) {
            Flow.requireAllArrived(senders.get(id).sent(), arrivals[id].operations());
        }
    }

    private static final class InOrder extends Receiver {
        private final MeasurementWindow[] arrivals;

        private final int firstId;

        InOrder(int firstId, MeasurementWindow[] arrivals) {
            super(arrivals.length);
            this.firstId = firstId;
            this.arrivals = arrivals;
        }

        @Override
        void check(Element message) {
            long position = arrivals[message.sender - firstId].count();
            if (message.number != position % NumberingSender.CYCLE) {
                throw new AssertionError("an element was lost, repeated or out of order: sender " + message.sender
                        + "'s element " + position + " was due, and another came");
            }
        }
    }
}
