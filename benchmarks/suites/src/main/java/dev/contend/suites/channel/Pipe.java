package dev.contend.suites.channel;

/** A channel that blocks its thread. */
interface Pipe extends ReceivePort {
    void send(Element message) throws InterruptedException;
}
