package dev.contend.suites.process;

import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.worker.MeasurementWindow;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The thread ring: one token goes round, and each member adds one to it. An operation is one hop. */
final class Ring extends MessageLoop {
    private final List<MeasurementWindow> hops;

    private final Runnable think;

    Ring(int members, Runnable think) {
        this.think = think;
        hops = Stream.generate(windowTimer::newWindow).limit(members).toList();
    }

    @Override
    List<RepeatableProcess> members(Supplier<RendezvousAdapter> links, Runnable underWay) {
        List<RendezvousAdapter> inputs =
                Stream.generate(links).limit(hops.size()).toList();
        return IntStream.range(0, inputs.size())
                .<RepeatableProcess>mapToObj(place -> {
                    RendezvousAdapter input = inputs.get(place);
                    RendezvousAdapter output = inputs.get((place + 1) % inputs.size());
                    return place == 0 ? () -> lead(input, output, underWay) : () -> follow(place, input, output);
                })
                .toList();
    }

    private void lead(RendezvousAdapter input, RendezvousAdapter output, Runnable underWay)
            throws InterruptedException {
        MeasurementWindow laps = hops.getFirst();
        long token = 0;
        do {
            think.run();
            output.send(token + 1);
            token = input.receive();
            long lapsBefore = laps.count();
            expect((lapsBefore + 1) * hops.size(), token);
            if (lapsBefore == 0) {
                underWay.run();
            }
        } while (laps.isOn());
        output.send(RendezvousAdapter.END);
        expect(RendezvousAdapter.END, input.receive());
    }

    private void follow(int place, RendezvousAdapter input, RendezvousAdapter output) throws InterruptedException {
        MeasurementWindow laps = hops.get(place);
        for (long token = input.receive(); token != RendezvousAdapter.END; token = input.receive()) {
            expect(laps.count() * hops.size() + place, token);
            think.run();
            output.send(token + 1);
        }
        output.send(RendezvousAdapter.END);
    }
}
