package dev.contend.suites.process;

import dev.contend.suites.crew.Shift;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The thread ring: one token goes round, and each member adds one to it. An operation is one hop. */
final class Ring extends Circuit {
    private final List<Shift> hops;

    Ring(int members) {
        hops = Stream.generate(timekeeper::newShift).limit(members).toList();
    }

    @Override
    List<Job> members(Supplier<Link> links, Runnable underWay) {
        List<Link> inputs = Stream.generate(links).limit(hops.size()).toList();
        return IntStream.range(0, inputs.size())
                .<Job>mapToObj(place -> {
                    Link input = inputs.get(place);
                    Link output = inputs.get((place + 1) % inputs.size());
                    return place == 0 ? () -> lead(input, output, underWay) : () -> follow(place, input, output);
                })
                .toList();
    }

    private void lead(Link input, Link output, Runnable underWay) throws InterruptedException {
        Shift laps = hops.getFirst();
        long token = 0;
        do {
            output.send(token + 1);
            token = input.receive();
            long lapsBefore = laps.count();
            expect((lapsBefore + 1) * hops.size(), token);
            if (lapsBefore == 0) {
                underWay.run();
            }
        } while (laps.isOn());
        output.send(Link.END);
        expect(Link.END, input.receive());
    }

    private void follow(int place, Link input, Link output) throws InterruptedException {
        Shift laps = hops.get(place);
        for (long token = input.receive(); token != Link.END; token = input.receive()) {
            expect(laps.count() * hops.size() + place, token);
            output.send(token + 1);
        }
        output.send(Link.END);
    }
}
