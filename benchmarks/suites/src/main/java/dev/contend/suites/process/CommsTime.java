package dev.contend.suites.process;

import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.worker.MeasurementWindow;
import java.util.List;
import java.util.function.Supplier;

/**
 * The occam community's CommsTime: prefix, delta and successor count upwards in a loop, and delta copies each number to
 * a consumer. An operation is one number, which takes four communications.
 */
final class CommsTime extends MessageLoop {
    static final int MEMBERS = 4;

    private final MeasurementWindow numbers = windowTimer.newWindow();

    @Override
    List<RepeatableProcess> members(Supplier<RendezvousAdapter> links, Runnable underWay) {
        RendezvousAdapter toDelta = links.get();
        RendezvousAdapter toConsumer = links.get();
        RendezvousAdapter toSuccessor = links.get();
        RendezvousAdapter toPrefix = links.get();
        return List.of(
                () -> prefix(toPrefix, toDelta, underWay),
                () -> delta(toDelta, toConsumer, toSuccessor),
                () -> successor(toSuccessor, toPrefix),
                () -> consumer(toConsumer));
    }

    private void prefix(RendezvousAdapter input, RendezvousAdapter output, Runnable underWay)
            throws InterruptedException {
        output.send(0);
        long number = input.receive();
        underWay.run();
        do {
            output.send(number);
            number = input.receive();
        } while (numbers.isOn());
        output.send(RendezvousAdapter.END);
    }

    /** The sequential delta, which starts no processes of its own. */
    private static void delta(RendezvousAdapter input, RendezvousAdapter first, RendezvousAdapter second)
            throws InterruptedException {
        long number;
        do {
            number = input.receive();
            first.send(number);
            second.send(number);
        } while (number != RendezvousAdapter.END);
    }

    private static void successor(RendezvousAdapter input, RendezvousAdapter output) throws InterruptedException {
        for (long number = input.receive(); number != RendezvousAdapter.END; number = input.receive()) {
            output.send(number + 1);
        }
    }

    private void consumer(RendezvousAdapter input) throws InterruptedException {
        for (long number = input.receive(); number != RendezvousAdapter.END; number = input.receive()) {
            expect(numbers.count(), number);
        }
    }
}
