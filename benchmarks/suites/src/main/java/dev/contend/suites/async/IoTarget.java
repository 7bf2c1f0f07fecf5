package dev.contend.suites.async;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.CompletionHandler;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the I/O goes. Each worker gets a channel of its own, and closing the medium closes them all. */
interface IoTarget extends Closeable {
    interface Transfer {
        int run() throws IOException;
    }

    record Blocking(IoTask task, Transfer transfer) {
        Blocking followedBy(Runnable think) {
            return new Blocking(task.followedBy(think), transfer);
        }
    }

    record Asynchronous(IoTask task, Consumer<CompletionHandler<Integer, @Nullable Object>> transfer) {
        Asynchronous followedBy(Runnable think) {
            return new Asynchronous(task.followedBy(think), transfer);
        }
    }

    List<Blocking> blocking(int workers) throws IOException;

    List<Asynchronous> asynchronous(int workers) throws IOException, InterruptedException;

    /** One worker's operations, each of one transfer or more. It knows what is to be moved next, but not how. */
    interface IoTask {
        /** Takes the count of the last transfer. True if that ended an operation, which is then verified and the next set up. */
        boolean advance(int bytes);

        /** The same, with work on the result of each operation. */
        default IoTask followedBy(Runnable think) {
            return bytes -> {
                boolean ended = advance(bytes);
                if (ended) {
                    think.run();
                }
                return ended;
            };
        }
    }
}
