package dev.contend.suites.channel;

import java.util.List;
import java.util.function.Predicate;

/** A network whose workers can wait on several channels at once. */
interface SelectingNetwork<C> extends ChannelNetwork<C> {
    void gather(List<C> inputs, Predicate<Element> goesOn);

    /** Puts an element in each branch, and replaces every one that it selects, so that all branches are always ready. */
    void refill(List<? extends Sender> senderOfBranch, List<C> branches, Predicate<Element> goesOn);
}
