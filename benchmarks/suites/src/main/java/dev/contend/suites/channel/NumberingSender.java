package dev.contend.suites.channel;

import dev.contend.suites.channel.Element.Tracked;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.PaddedLong;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends numbered elements for as long as the turn lasts, and in the latency phase stamps each with the time.
 *
 * <p>A few ask for a receipt, and the sender waits when too many of those are outstanding. Otherwise an unbounded channel
 * or a long chain would take in far more than its receivers can drain within the turn, or than the heap holds.
 */
final class NumberingSender implements Sender {
    /**
     * Numbers that repeat after so many let the same few elements be sent for ever, with no allocation to blur the
     * contender's own. It is a prime, so that an element left over from a ring's last lap has the wrong number.
     */
    static final int CYCLE = 61;

    /** With several outstanding, the receivers still have work while the sender is being woken. */
    static final int RECEIPTS = 4;

    private final int id;
    private final MeasurementWindow window;
    private final Element @Nullable [] cycle;
    private final long receiptMask;
    private final IntSupplier endsOwed;
    private final Queue<CompletableFuture<Boolean>> receipts = new ArrayDeque<>();
    private final PaddedLong sent = new PaddedLong();
    private @Nullable CompletableFuture<Boolean> overdue;
    private int endsLeft = -1;

    /**
     * @param cyclic whether the numbers repeat, or else each element is new
     * @param backlog a power of two: the most elements that may be on their way
     * @param endsOwed asked once, when the turn is over
     */
    NumberingSender(int id, MeasurementWindow window, boolean cyclic, int backlog, IntSupplier endsOwed) {
        this.id = id;
        this.window = window;
        this.endsOwed = endsOwed;
        receiptMask = backlog / RECEIPTS - 1L;
        cycle = cyclic
                ? IntStream.range(0, CYCLE)
                        .mapToObj(number -> new Element(id, number))
                        .toArray(Element[]::new)
                : null;
    }

    @Override
    public @Nullable Element next() {
        long number = sent.get();
        if (!window.isOn() || (number & receiptMask) == 0) {
            return tracked(number);
        }
        sent.set(number + 1);
        return cycle == null ? new Element(id, number) : cycle[(int) (number % CYCLE)];
    }

    private @Nullable Element tracked(long number) {
        boolean timed = !window.isOn();
        if (timed && !window.isLatencyPhase()) {
            return end();
        }
        CompletableFuture<Boolean> receipt = null;
        if ((number & receiptMask) == 0) {
            receipt = new CompletableFuture<>();
            receipts.add(receipt);
            overdue = receipts.size() > RECEIPTS ? receipts.remove() : null;
        }
        sent.set(number + 1);
        return new Tracked(
                id, cycle == null ? number : number % CYCLE, timed ? System.nanoTime() : Tracked.UNTIMED, receipt);
    }

    private @Nullable Element end() {
        if (endsLeft < 0) {
            endsLeft = endsOwed.getAsInt();
        }
        if (endsLeft == 0) {
            return null;
        }
        endsLeft--;
        return Element.END;
    }

    @Override
    public @Nullable CompletableFuture<?> overdue() {
        var receipt = overdue;
        if (receipt != null) {
            overdue = null;
        }
        return receipt;
    }

    long sent() {
        return sent.get();
    }
}
