package dev.contend.cli.common;

import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.input.Durations;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** Shows how far a run is and the time left: as a bar on a terminal, else as an occasional line. */
public final class Progress implements AutoCloseable {
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);
    private static final int BAR_WIDTH = 72;

    private final Terminal terminal;
    private final Duration planned;
    private final Duration remainingAtStart;
    private final long startedAt = System.nanoTime();
    private final @Nullable ProgressBar bar;
    private long lastLineAt = startedAt;
    private volatile long expectedEnd;

    /** Both times are the plan's estimates; they differ in a resumed run. */
    public Progress(Terminal terminal, Duration planned, Duration remaining) {
        this.terminal = terminal;
        this.planned = planned;
        remainingAtStart = remaining;
        expectedEnd = startedAt + remaining.toNanos();
        bar = terminal.interactive() ? startBar(percentDone(remaining)) : null;
    }

    private ProgressBar startBar(long percent) {
        return new ProgressBarBuilder()
                .setInitialMax(100)
                .startsFrom(percent, Duration.ZERO)
                .setUpdateIntervalMillis(1000)
                .continuousUpdate()
                .setRenderer((state, _) -> line(state.getCurrent()))
                .setConsumer(new DelegatingProgressBarConsumer(this::redraw, BAR_WIDTH))
                .build();
    }

    /** The time left is the plan's estimate, corrected by how the run has kept to it so far. */
    public void advance(Duration estimated) {
        Duration remaining = estimated.isNegative() ? Duration.ZERO : estimated;
        long now = System.nanoTime();
        long estimatedSoFar = remainingAtStart.minus(remaining).toNanos();
        double correction = estimatedSoFar == 0 ? 1 : (double) (now - startedAt) / (double) estimatedSoFar;
        expectedEnd = now + (long) ((double) remaining.toNanos() * correction);
        if (bar != null) {
            bar.stepTo(percentDone(remaining));
        } else if (now - lastLineAt >= BETWEEN_LINES.toNanos() && remaining.isPositive()) {
            lastLineAt = now;
            terminal.tell(percentDone(remaining) + "% done, " + timeLeft());
        }
    }

    public void tellFailures(HeatRecord heat) {
        for (ForkRecord fork : heat.forks()) {
            if (fork.failure() != null) {
                tell("Failed: " + fork.key().describe() + ": " + fork.failure().cause());
            }
        }
    }

    /** Prints a line that stays. */
    public synchronized void tell(String message) {
        if (bar != null) {
            redraw("");
        }
        terminal.tell(message);
    }

    private long percentDone(Duration remaining) {
        return 100 * planned.minus(remaining).toMillis() / Math.max(1, planned.toMillis());
    }

    private String line(long percent) {
        int filled = (int) (percent * 40 / 100);
        return "[" + "=".repeat(filled) + " ".repeat(40 - filled) + "] " + percent + "%, " + timeLeft();
    }

    private String timeLeft() {
        return Durations.describe(Duration.ofNanos(Math.max(0, expectedEnd - System.nanoTime()))) + " left";
    }

    private synchronized void redraw(String line) {
        terminal.err().print("\r" + " ".repeat(BAR_WIDTH) + "\r" + line);
        terminal.err().flush();
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            redraw("");
        }
    }
}
