package dev.contend.suites.channel;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A network whose workers can wait on several channels at once. */
interface SelectingNetwork<C> extends ChannelNetwork<C> {
    void gather(List<C> inputs, Predicate<Element> goesOn);

    /** The same with a timeout, after which it selects again. */
    void gatherWithin(List<C> inputs, Duration timeout, Predicate<Element> goesOn);

    /** Sends each element on whichever output takes it, and an end on all. */
    void scatter(Sender sender, List<C> outputs);

    /** Puts an element in each branch, and replaces every one that it selects, so that all branches are always ready. */
    void refill(List<? extends Sender> senderOfBranch, List<C> branches, Predicate<Element> goesOn);
}
