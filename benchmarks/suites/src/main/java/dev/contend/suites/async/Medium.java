package dev.contend.suites.async;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.CompletionHandler;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the I/O goes. Each worker gets a channel of its own, and closing the medium closes them all. */
interface Medium extends Closeable {
    interface Transfer {
        int run() throws IOException;
    }

    record Blocking(Errand errand, Transfer transfer) {}

    record Asynchronous(Errand errand, Consumer<CompletionHandler<Integer, @Nullable Object>> transfer) {}

    List<Blocking> blocking(int workers) throws IOException;

    List<Asynchronous> asynchronous(int workers) throws IOException, InterruptedException;
}
