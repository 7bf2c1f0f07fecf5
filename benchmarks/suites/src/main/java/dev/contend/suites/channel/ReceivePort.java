package dev.contend.suites.channel;

/** Where a thread waits for elements: one channel, or a select over several. */
interface ReceivePort {
    Element receive() throws InterruptedException;
}
