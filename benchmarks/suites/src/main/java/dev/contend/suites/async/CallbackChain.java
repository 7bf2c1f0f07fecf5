package dev.contend.suites.async;

import dev.contend.fiber.Callback;
import dev.contend.suites.crew.Shift;
import java.util.function.Consumer;

/** One worker written as callbacks. */
final class CallbackChain {
    private final Dispatcher dispatcher;
    private final Medium.Asynchronous client;
    private final Shift shift;
    private final Callback<Long> end = Callback.create();
    private final Consumer<Integer> onCount = this::transferred;
    private final Consumer<Throwable> onFailure = end::fail;

    private CallbackChain(Dispatcher dispatcher, Medium.Asynchronous client, Shift shift) {
        this.dispatcher = dispatcher;
        this.client = client;
        this.shift = shift;
    }

    /** Returns what fires when the worker has ended, with the number of its operations. */
    static Callback<Long> start(Dispatcher dispatcher, Medium.Asynchronous client, Shift shift) {
        var chain = new CallbackChain(dispatcher, client, shift);
        dispatcher.execute(chain::transfer);
        return chain.end;
    }

    private void transfer() {
        var handler = dispatcher.handler(onCount, onFailure);
        try {
            client.transfer().accept(handler);
        } catch (RuntimeException e) {
            handler.failed(e, null);
        }
    }

    private void transferred(int bytes) {
        try {
            if (client.errand().advance(bytes)) {
                shift.count();
                if (!shift.isOn()) {
                    end.complete(shift.operations());
                    return;
                }
            }
            transfer();
        } catch (RuntimeException | AssertionError e) {
            end.fail(e);
        }
    }
}
