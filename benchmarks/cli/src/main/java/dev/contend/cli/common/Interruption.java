package dev.contend.cli.common;

import dev.contend.harness.measure.fork.ForkLauncher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** While open, turns Ctrl-C and SIGTERM into an orderly stop: the forks are killed, and a save under way ends first. */
public final class Interruption implements AutoCloseable {
    private final Thread hook;

    public interface Save {
        void run() throws IOException;
    }

    public Interruption(List<ForkLauncher> launchers, Runnable onStop) {
        hook = new Thread(() -> stop(launchers, onStop), "contend-stop");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public synchronized void holdOff(Save save) throws IOException {
        save.run();
    }

    private synchronized void stop(List<ForkLauncher> launchers, Runnable onStop) {
        try {
            for (ForkLauncher launcher : launchers) {
                launcher.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            onStop.run();
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and is why we got here.
        }
    }
}
