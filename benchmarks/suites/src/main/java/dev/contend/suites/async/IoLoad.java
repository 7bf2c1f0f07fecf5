package dev.contend.suites.async;

import dev.contend.fiber.Callback;
import dev.contend.fiber.Join;
import dev.contend.fiber.Routine;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Workers that each keep one operation going for a turn. None stops in the middle of one, so the next turn can go on. */
interface IoLoad {
    WindowResult run(long nanos) throws InterruptedException;

    /** Each worker calls the JDK's blocking I/O. */
    static IoLoad blocking(SequentialWorkers workers, List<IoTarget.Blocking> clients) {
        return inSequence(
                workers,
                clients,
                client -> client.task().advance(client.transfer().run()));
    }

    /** Each worker begins a transfer, and waits for its callback. */
    static IoLoad awaiting(SequentialWorkers workers, List<IoTarget.Asynchronous> clients) {
        return inSequence(
                workers, clients, client -> client.task().advance(Callback.<Integer>await(client.transfer()::accept)));
    }

    /** Each transfer's callback begins the next. */
    static IoLoad callingBack(Supplier<Dispatcher> dispatchers, List<IoTarget.Asynchronous> clients) {
        return nanos -> {
            try (Dispatcher dispatcher = dispatchers.get()) {
                var windowTimer = new WindowTimer();
                List<Callback<Long>> ends = clients.stream()
                        .map(client -> CallbackChain.start(dispatcher, client, windowTimer.newWindow()))
                        .toList();
                return windowTimer.measure(nanos, Join.all(ends)::await);
            }
        };
    }

    /** Makes one transfer, and says whether it ended an operation. */
    interface Step<C> {
        boolean take(C client) throws Exception;
    }

    private static <C> IoLoad inSequence(SequentialWorkers workers, List<C> clients, Step<C> step) {
        return nanos -> {
            var windowTimer = new WindowTimer();
            var routines = new ArrayList<Routine>();
            for (C client : clients) {
                MeasurementWindow window = windowTimer.newWindow();
                routines.add(() -> work(client, step, window));
            }
            return windowTimer.measure(nanos, workers.start(routines));
        };
    }

    private static <C> void work(C client, Step<C> step, MeasurementWindow window) throws Exception {
        boolean on = true;
        while (on) {
            if (step.take(client)) {
                window.count();
                on = window.isOn();
            }
        }
    }
}
