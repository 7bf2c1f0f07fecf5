package dev.contend.suites.ipc;

import dev.contend.suites.worker.Turn;
import java.io.IOException;
import org.HdrHistogram.Histogram;

/** The measuring party. It sends bursts, and waits for the echo of each one's last message: a burst of one is a round trip. */
final class RequestDriver {
    private final Messages messages;
    private final int burst;
    private final Runnable think;
    private final Histogram burstTimes = Turn.newHistogram();
    private long sent;
    private long nanos;

    RequestDriver(int bytes, int burst, Runnable think) {
        this.think = think;
        this.messages = new Messages(bytes);
        this.burst = burst;
    }

    /** The work before each burst is in no time. It lets the partner fall asleep. */
    void drive(Port port, long turnNanos) throws IOException, InterruptedException {
        long began = System.nanoTime();
        long now;
        nanos = 0;
        do {
            think.run();
            long before = System.nanoTime();
            sendBurst(port);
            now = System.nanoTime();
            burstTimes.recordValue(now - before);
            nanos += now - before;
        } while (now - began < turnNanos);
    }

    private void sendBurst(Port port) throws IOException, InterruptedException {
        for (int left = burst; left > 0; left--) {
            port.send(messages.make(sent++, left == 1));
        }
        messages.check(port.receive(), sent - 1);
    }

    Messages messages() {
        return messages;
    }

    /** In all turns so far. */
    long sent() {
        return sent;
    }

    /** Of the last turn. */
    long nanos() {
        return nanos;
    }

    Histogram burstTimes() {
        return burstTimes;
    }
}
