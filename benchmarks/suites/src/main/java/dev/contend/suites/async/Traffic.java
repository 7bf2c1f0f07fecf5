package dev.contend.suites.async;

import dev.contend.fiber.Callback;
import dev.contend.fiber.Join;
import dev.contend.fiber.Routine;
import dev.contend.suites.crew.Shift;
import dev.contend.suites.crew.Timekeeper;
import dev.contend.suites.crew.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Workers that each keep one operation going for a turn. None stops in the middle of one, so the next turn can go on. */
interface Traffic {
    Window run(long nanos) throws InterruptedException;

    /** Each worker calls the JDK's blocking I/O. */
    static Traffic blocking(Workers workers, List<Medium.Blocking> clients) {
        return inSequence(
                workers,
                clients,
                client -> client.errand().advance(client.transfer().run()));
    }

    /** Each worker begins a transfer, and waits for its callback. */
    static Traffic awaiting(Workers workers, List<Medium.Asynchronous> clients) {
        return inSequence(
                workers,
                clients,
                client -> client.errand().advance(Callback.<Integer>await(client.transfer()::accept)));
    }

    /** Each transfer's callback begins the next. */
    static Traffic callingBack(Supplier<Dispatcher> dispatchers, List<Medium.Asynchronous> clients) {
        return nanos -> {
            try (Dispatcher dispatcher = dispatchers.get()) {
                var timekeeper = new Timekeeper();
                List<Callback<Long>> ends = clients.stream()
                        .map(client -> CallbackChain.start(dispatcher, client, timekeeper.newShift()))
                        .toList();
                return timekeeper.measure(nanos, Join.all(ends)::await);
            }
        };
    }

    /** Makes one transfer, and says whether it ended an operation. */
    interface Step<C> {
        boolean take(C client) throws Exception;
    }

    private static <C> Traffic inSequence(Workers workers, List<C> clients, Step<C> step) {
        return nanos -> {
            var timekeeper = new Timekeeper();
            var routines = new ArrayList<Routine>();
            for (C client : clients) {
                Shift shift = timekeeper.newShift();
                routines.add(() -> work(client, step, shift));
            }
            return timekeeper.measure(nanos, workers.start(routines));
        };
    }

    private static <C> void work(C client, Step<C> step, Shift shift) throws Exception {
        boolean on = true;
        while (on) {
            if (step.take(client)) {
                shift.count();
                on = shift.isOn();
            }
        }
    }
}
