package dev.contend.suites.channel;

import java.util.concurrent.BlockingQueue;

/** A queue of the JDK's, or a user's. */
record QueuePipe(BlockingQueue<Element> queue) implements Pipe {
    @Override
    public void send(Element message) throws InterruptedException {
        queue.put(message);
    }

    @Override
    public Element receive() throws InterruptedException {
        return queue.take();
    }
}
