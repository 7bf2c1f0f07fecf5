package dev.contend.suites.channel;

import dev.contend.kotlin.Coroutines;
import dev.contend.suites.crew.Background;
import dev.contend.suites.crew.Timekeeper;
import java.util.List;
import java.util.function.Predicate;
import kotlinx.coroutines.channels.Channel;

/** Kotlin's channels, with a coroutine for each worker. */
final class KotlinNetwork implements SelectingNetwork<Channel<Message>> {
    private final Capacity capacity;
    private final Coroutines<Message> coroutines;
    private final boolean oneThread;

    KotlinNetwork(Capacity capacity, boolean selectsUnbiased) {
        this(capacity, selectsUnbiased, false);
    }

    private KotlinNetwork(Capacity capacity, boolean selectsUnbiased, boolean oneThread) {
        this.oneThread = oneThread;
        this.capacity = capacity;
        coroutines = new Coroutines<>(selectsUnbiased);
    }

    static KotlinNetwork onOneThread(Capacity capacity) {
        return new KotlinNetwork(capacity, false, true);
    }

    @Override
    public Channel<Message> channel(Ends ends) {
        return capacity.isUnbounded() ? coroutines.unbounded() : coroutines.bounded(capacity.elements());
    }

    @Override
    public void send(Sender sender, Channel<Message> output) {
        coroutines.send(sender, output);
    }

    @Override
    public void relay(Channel<Message> input, Predicate<Message> goesOn, Channel<Message> output) {
        coroutines.relay(input, goesOn, output);
    }

    @Override
    public void receive(Channel<Message> input, Predicate<Message> goesOn) {
        coroutines.receive(input, goesOn);
    }

    @Override
    public void rally(Sender sender, Channel<Message> output, Channel<Message> input, Predicate<Message> goesOn) {
        coroutines.rally(sender, output, input, goesOn);
    }

    @Override
    public void gather(List<Channel<Message>> inputs, Predicate<Message> goesOn) {
        coroutines.gather(inputs, goesOn);
    }

    @Override
    public void refill(
            List<? extends Sender> senderOfBranch, List<Channel<Message>> branches, Predicate<Message> goesOn) {
        coroutines.refill(senderOfBranch, branches, message -> message.sender, goesOn);
    }

    @Override
    public Timekeeper.Ending start() throws InterruptedException {
        return oneThread ? Background.start(coroutines::runHere) : Timekeeper.Ending.of(coroutines.start());
    }
}
