package dev.contend.suites.process;

import dev.contend.suites.crew.Shift;
import java.util.List;
import java.util.function.Supplier;

/**
 * The occam community's CommsTime: prefix, delta and successor count upwards in a loop, and delta copies each number to
 * a consumer. An operation is one number, which takes four communications.
 */
final class CommsTime extends Circuit {
    static final int MEMBERS = 4;

    private final Shift numbers = timekeeper.newShift();

    @Override
    List<Job> members(Supplier<Link> links, Runnable underWay) {
        Link toDelta = links.get();
        Link toConsumer = links.get();
        Link toSuccessor = links.get();
        Link toPrefix = links.get();
        return List.of(
                () -> prefix(toPrefix, toDelta, underWay),
                () -> delta(toDelta, toConsumer, toSuccessor),
                () -> successor(toSuccessor, toPrefix),
                () -> consumer(toConsumer));
    }

    private void prefix(Link input, Link output, Runnable underWay) throws InterruptedException {
        output.send(0);
        long number = input.receive();
        underWay.run();
        do {
            output.send(number);
            number = input.receive();
        } while (numbers.isOn());
        output.send(Link.END);
    }

    /** The sequential delta, which starts no processes of its own. */
    private static void delta(Link input, Link first, Link second) throws InterruptedException {
        long number;
        do {
            number = input.receive();
            first.send(number);
            second.send(number);
        } while (number != Link.END);
    }

    private static void successor(Link input, Link output) throws InterruptedException {
        for (long number = input.receive(); number != Link.END; number = input.receive()) {
            output.send(number + 1);
        }
    }

    private void consumer(Link input) throws InterruptedException {
        for (long number = input.receive(); number != Link.END; number = input.receive()) {
            expect(numbers.count(), number);
        }
    }
}
