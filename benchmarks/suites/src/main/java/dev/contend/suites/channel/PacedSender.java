package dev.contend.suites.channel;

import dev.contend.suites.worker.ArrivalSchedule;
import dev.contend.suites.worker.Turn;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Sends each element when it is due, and has it timed from then. */
final class PacedSender extends Sender.Forwarding {
    /** The waits of those that were due but unsent when the turn ended. */
    final Histogram abandoned = Turn.newHistogram();

    private final double perSecond;
    private final long seed;
    private final BooleanSupplier isOn;
    private @Nullable ArrivalSchedule arrivals;
    private boolean ended;

    PacedSender(Sender source, double perSecond, long seed, BooleanSupplier isOn) {
        super(source);
        this.perSecond = perSecond;
        this.seed = seed;
        this.isOn = isOn;
    }

    @Override
    public @Nullable Element next() {
        if (arrivals == null) {
            // It yields while it waits, since the worker that it has just woken may need its core.
            arrivals = new ArrivalSchedule(perSecond, seed, false);
        }
        if (!ended && !arrivals.awaitNext(isOn)) {
            ended = true;
            arrivals.abandon(abandoned);
        }
        Element message = super.next();
        return message == null || message == Element.END
                ? message
                : new Element.Tracked(message.sender, message.number, arrivals.due(), message.tracked().receipt);
    }
}
