package dev.contend.suites.channel;

import static java.util.Objects.requireNonNull;

import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.WorkerHost;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Predicate;

/** A network with a thread or a fiber for each worker. */
class ThreadNetwork<P extends Pipe> implements ChannelNetwork<P> {
    final WorkerHost host;
    private final Function<SharedEnds, P> pipes;
    private final List<Runnable> workers = new ArrayList<>();

    interface Loop {
        void run() throws InterruptedException, ExecutionException;
    }

    ThreadNetwork(WorkerHost host, Function<SharedEnds, P> pipes) {
        this.host = host;
        this.pipes = pipes;
    }

    @Override
    public P channel(SharedEnds ends) {
        return pipes.apply(ends);
    }

    @Override
    public void send(Sender sender, P output) {
        add(() -> feed(sender, output, host));
    }

    static void feed(Sender sender, SendPort output, WorkerHost host) throws InterruptedException, ExecutionException {
        for (Element message = sender.next(); message != null; message = sender.next()) {
            output.send(message);
            var overdue = sender.overdue();
            if (overdue != null) {
                host.await(overdue);
            }
        }
    }

    @Override
    public void relay(P input, Predicate<Element> goesOn, P output) {
        add(() -> {
            boolean more;
            do {
                Element message = input.receive();
                more = goesOn.test(message);
                output.send(message);
            } while (more);
        });
    }

    @Override
    public void receive(P input, Predicate<Element> goesOn) {
        add(() -> drain(input, goesOn));
    }

    @Override
    public void request(Sender sender, P output, P input, Predicate<Element> receiver) {
        add(() -> {
            Element message;
            do {
                message = requireNonNull(sender.next());
                output.send(message);
            } while (message != Element.END && receiver.test(input.receive()));
        });
    }

    @Override
    public void serve(P input, Predicate<Element> goesOn, List<P> outputs) {
        add(() -> {
            for (Element message = input.receive(); goesOn.test(message); message = input.receive()) {
                if (message != Element.END) {
                    outputs.get(message.sender).send(message);
                }
            }
        });
    }

    @Override
    public WindowTimer.Ending start() throws InterruptedException {
        return host.startAll(workers);
    }

    static void drain(ReceivePort input, Predicate<Element> goesOn) throws InterruptedException {
        Element message;
        do {
            message = input.receive();
        } while (goesOn.test(message));
    }

    final void add(Loop loop) {
        workers.add(unchecked(loop));
    }

    static Runnable unchecked(Loop loop) {
        return () -> {
            try {
                loop.run();
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException("nobody interrupts a worker or fails a receipt", e);
            }
        };
    }
}
