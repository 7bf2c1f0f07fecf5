package dev.contend.parallel;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The time marks of one run of a chain. */
final class Stopwatch {
    private @Nullable Consumer<? super Duration> listener;
    private long began;

    /** Ends the interval that is being timed, if any, and begins one. The listeners' own time is in neither. */
    void restart(Consumer<? super Duration> next) {
        stop();
        listener = next;
        began = System.nanoTime();
    }

    void stop() {
        if (listener != null) {
            listener.accept(Duration.ofNanos(System.nanoTime() - began));
        }
    }
}
