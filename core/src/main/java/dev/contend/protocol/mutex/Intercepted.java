package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.function.Consumer;

/** The context of a node that runs inside another, which gets its reports. */
record Intercepted(Context outer, Consumer<Message> reports) implements Context {
    @Override
    public int id() {
        return outer.id();
    }

    @Override
    public int nodes() {
        return outer.nodes();
    }

    @Override
    public void send(int to, Message message) {
        outer.send(to, message);
    }

    @Override
    public void sendOrReturn(int to, Message message) {
        outer.sendOrReturn(to, message);
    }

    @Override
    public void setTimer(int hops) {
        outer.setTimer(hops);
    }

    @Override
    public void cancelTimer() {
        outer.cancelTimer();
    }

    @Override
    public void watch(int node) {
        outer.watch(node);
    }

    @Override
    public void report(Message event) {
        reports.accept(event);
    }
}
