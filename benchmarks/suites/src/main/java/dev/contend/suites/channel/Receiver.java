package dev.contend.suites.channel;

import dev.contend.suites.channel.Element.Tracked;
import dev.contend.suites.worker.Turn;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** Takes what a worker receives at the end of its way, and says whether more is to come. */
abstract class Receiver implements Predicate<Element> {
    final Histogram latencies = Turn.newHistogram();

    private int endsAwaited;

    Receiver(int endsAwaited) {
        this.endsAwaited = endsAwaited;
    }

    @Override
    public final boolean test(Element message) {
        if (message == Element.END) {
            return --endsAwaited > 0;
        }
        if (message instanceof Tracked tracked) {
            acknowledge(tracked);
        }
        check(message);
        return true;
    }

    private void acknowledge(Tracked message) {
        if (message.sentAt != Tracked.UNTIMED) {
            latencies.recordValue(Math.max(0, System.nanoTime() - message.sentAt));
        }
        if (message.receipt != null) {
            message.receipt.complete(true);
        }
    }

    /** Counts the element, and throws if it is out of order. */
    abstract void check(Element message);
}
