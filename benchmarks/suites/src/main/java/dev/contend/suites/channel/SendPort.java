package dev.contend.suites.channel;

/** Where a thread sends elements: one channel, or a select over several. */
interface SendPort {
    void send(Element message) throws InterruptedException;
}
