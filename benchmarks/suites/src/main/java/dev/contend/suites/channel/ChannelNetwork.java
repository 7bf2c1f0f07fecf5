package dev.contend.suites.channel;

import dev.contend.suites.worker.WindowTimer;
import java.util.function.Predicate;

/**
 * A contender's channels and the workers between them, for one turn. Each method that returns nothing adds a worker, which
 * ends when its sender has no more or its {@code goesOn} is false.
 *
 * @param <C> a channel
 */
interface ChannelNetwork<C> {
    C channel(SharedEnds ends);

    void send(Sender sender, C output);

    void relay(C input, Predicate<Element> goesOn, C output);

    void receive(C input, Predicate<Element> goesOn);

    /** Sends one element and waits for one, in turns. */
    void rally(Sender sender, C output, C input, Predicate<Element> goesOn);

    WindowTimer.Ending start() throws InterruptedException;
}
