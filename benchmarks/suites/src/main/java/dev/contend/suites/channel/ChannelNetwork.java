package dev.contend.suites.channel;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A contender's channels and the workers between them, for one turn. Each method that returns nothing adds a worker, which
 * ends when its sender has no more or its {@code goesOn} is false.
 *
 * @param <C> a channel
 */
interface ChannelNetwork<C> extends Traffic.Workers {
    C channel(SharedEnds ends);

    default List<C> channels(int count, SharedEnds ends) {
        return Stream.generate(() -> channel(ends)).limit(count).toList();
    }

    void send(Sender sender, C output);

    void relay(C input, Predicate<Element> goesOn, C output);

    void receive(C input, Predicate<Element> goesOn);

    /** Sends one element and gives its reply to the receiver, in turns. An end gets no reply. */
    void request(Sender sender, C output, C input, Predicate<Element> receiver);

    /** Sends each element back on the output of its sender. */
    void serve(C input, Predicate<Element> goesOn, List<C> outputs);
}
