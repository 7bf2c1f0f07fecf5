package dev.contend.suites.channel;

import dev.contend.kotlin.Coroutines;
import dev.contend.suites.worker.BackgroundThread;
import dev.contend.suites.worker.WindowTimer;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import kotlinx.coroutines.channels.Channel;

/** Kotlin's channels, with a coroutine for each worker. */
final class KotlinNetwork implements SelectingNetwork<Channel<Element>> {
    private final Capacity capacity;
    private final Coroutines<Element> coroutines;
    private final boolean oneThread;

    KotlinNetwork(Capacity capacity, boolean selectsUnbiased) {
        this(capacity, selectsUnbiased, false);
    }

    private KotlinNetwork(Capacity capacity, boolean selectsUnbiased, boolean oneThread) {
        this.oneThread = oneThread;
        this.capacity = capacity;
        coroutines = new Coroutines<>(selectsUnbiased, Element.END);
    }

    static KotlinNetwork onOneThread(Capacity capacity) {
        return new KotlinNetwork(capacity, false, true);
    }

    @Override
    public Channel<Element> channel(SharedEnds ends) {
        return capacity.isUnbounded() ? coroutines.unbounded() : coroutines.bounded(capacity.elements());
    }

    @Override
    public void send(Sender sender, Channel<Element> output) {
        coroutines.send(sender, output);
    }

    @Override
    public void relay(Channel<Element> input, Predicate<Element> goesOn, Channel<Element> output) {
        coroutines.relay(input, goesOn, output);
    }

    @Override
    public void receive(Channel<Element> input, Predicate<Element> goesOn) {
        coroutines.receive(input, goesOn);
    }

    @Override
    public void request(Sender sender, Channel<Element> output, Channel<Element> input, Predicate<Element> receiver) {
        coroutines.request(sender, output, input, receiver);
    }

    @Override
    public void serve(Channel<Element> input, Predicate<Element> goesOn, List<Channel<Element>> outputs) {
        coroutines.serve(input, goesOn, outputs, message -> message.sender);
    }

    @Override
    public void gather(List<Channel<Element>> inputs, Predicate<Element> goesOn) {
        coroutines.gather(inputs, goesOn);
    }

    @Override
    public void gatherWithin(List<Channel<Element>> inputs, Duration timeout, Predicate<Element> goesOn) {
        coroutines.gatherWithin(inputs, timeout.toMillis(), goesOn);
    }

    @Override
    public void scatter(Sender sender, List<Channel<Element>> outputs) {
        coroutines.scatter(sender, outputs);
    }

    @Override
    public void refill(
            List<? extends Sender> senderOfBranch, List<Channel<Element>> branches, Predicate<Element> goesOn) {
        coroutines.refill(senderOfBranch, branches, message -> message.sender, goesOn);
    }

    @Override
    public WindowTimer.Ending start() throws InterruptedException {
        return oneThread ? BackgroundThread.start(coroutines::runHere) : WindowTimer.Ending.of(coroutines.start());
    }
}
