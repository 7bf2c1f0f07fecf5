package dev.contend.suites.worker;

import dev.contend.agent.BusyWork;
import dev.contend.harness.model.input.Durations;
import java.util.OptionalDouble;
import org.openjdk.jmh.infra.Blackhole;

/** What a worker does besides using the primitive. A user gives it as a time, or in JMH's tokens. */
public final class Work implements Runnable {
    public static final Work NONE = new Work(0, 0);

    private static final int NANOS_OF_A_TOKEN = 2;

    private final int tokens;
    private final long steps;

    private Work(int tokens, long steps) {
        this.tokens = tokens;
        this.steps = steps;
    }

    public static Work of(String amount) {
        OptionalDouble nanos = Durations.shortNanos(amount);
        return nanos.isPresent()
                ? new Work(0, Math.round(nanos.getAsDouble() / BusyWork.stepNanos()))
                : new Work(Integer.parseInt(amount), 0);
    }

    /** Roughly how long such an amount takes, without timing this machine. */
    public static double nanosOf(String amount) {
        return Durations.shortNanos(amount).orElseGet(() -> Double.parseDouble(amount) * NANOS_OF_A_TOKEN);
    }

    @Override
    public void run() {
        if (steps > 0) {
            BusyWork.run(steps);
        } else if (tokens > 0) {
            Blackhole.consumeCPU(tokens);
        }
    }

    public boolean isNone() {
        return steps == 0 && tokens == 0;
    }

    /** Roughly how long it takes. */
    public double nanos() {
        return steps > 0 ? (double) steps * BusyWork.stepNanos() : (double) tokens * NANOS_OF_A_TOKEN;
    }
}
