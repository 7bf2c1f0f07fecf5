package dev.contend.suites.async;

import dev.contend.fiber.Callback;
import dev.contend.suites.worker.MeasurementWindow;
import java.util.function.Consumer;

/** One worker written as callbacks. */
final class CallbackChain {
    private final Dispatcher dispatcher;
    private final IoTarget.Asynchronous client;
    private final MeasurementWindow window;
    private final Callback<Long> end = Callback.create();
    private final Consumer<Integer> onCount = this::transferred;
    private final Consumer<Throwable> onFailure = end::fail;

    private CallbackChain(Dispatcher dispatcher, IoTarget.Asynchronous client, MeasurementWindow window) {
        this.dispatcher = dispatcher;
        this.client = client;
        this.window = window;
    }

    /** Returns what fires when the worker has ended, with the number of its operations. */
    static Callback<Long> start(Dispatcher dispatcher, IoTarget.Asynchronous client, MeasurementWindow window) {
        var chain = new CallbackChain(dispatcher, client, window);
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
            if (client.task().advance(bytes)) {
                window.count();
                if (!window.isOn()) {
                    end.complete(window.operations());
                    return;
                }
            }
            transfer();
        } catch (RuntimeException | AssertionError e) {
            end.fail(e);
        }
    }
}
