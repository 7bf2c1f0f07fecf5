package dev.contend.network;

import dev.contend.channel.Channel;
import dev.contend.internal.Interrupts;
import dev.contend.protocol.mutex.MutexNode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a node's threads share its part in one critical section. The node has one request out at a time, and each entry
 * goes to one thread, so a busy node cannot starve the others.
 */
final class NodeLock implements Lock {
    /** How long {@link #tryLock()} gives the other nodes to answer. */
    private static final long ANSWER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final String name;

    @SuppressWarnings({"unused", "FieldCanBeLocal"}) // Whoever keeps a lock keeps the other nodes' locks of its name.
    private final NamedSection section;

    private final Set<NodeLock> allEngaged;
    private final Consumer<MutexNode.Command> node;
    private final Queue<Attempt> waiting = new ArrayDeque<>();
    private @Nullable Thread owner;
    private long holds;

    /** From the node's request until its release. */
    private boolean engaged;

    private boolean closed;

    /** One thread's wait. It is signalled when it has become the owner, or the cluster has closed. */
    private static final class Attempt {
        final Thread thread = Thread.currentThread();
        final Channel<Boolean> signal = Channel.buffered(1);

        boolean awaitUntil(long deadline) throws InterruptedException {
            return signal.tryReceive(Duration.ofNanos(deadline - System.nanoTime())) != null;
        }
    }

    NodeLock(String name, NamedSection section, Set<NodeLock> allEngaged, Consumer<MutexNode.Command> node) {
        this.section = section;
        this.allEngaged = allEngaged;
        this.name = name;
        this.node = node;
    }

    static IllegalStateException closed(String name) {
        return new IllegalStateException("The lock \"" + name + "\" cannot be had: its cluster is closed");
    }

    @Override
    public void lock() {
        if (!reenter()) {
            Attempt attempt = enqueue();
            awaitThroughInterrupts(attempt, attempt.signal::receive);
        }
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        checkInterrupt();
        if (!reenter()) {
            Attempt attempt = enqueue();
            awaitOrAbandon(attempt, attempt.signal::receive);
        }
    }

    @Override
    public boolean tryLock() {
        if (reenter()) {
            return true;
        }
        if (isHeld()) {
            return false;
        }
        long deadline = System.nanoTime() + ANSWER_NANOS;
        Attempt attempt = enqueue();
        return awaitThroughInterrupts(attempt, () -> attempt.awaitUntil(deadline));
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        checkInterrupt();
        long deadline = System.nanoTime() + (time > 0 ? unit.toNanos(time) : ANSWER_NANOS);
        if (reenter()) {
            return true;
        }
        if (time <= 0 && isHeld()) {
            return false;
        }
        Attempt attempt = enqueue();
        return awaitOrAbandon(attempt, () -> attempt.awaitUntil(deadline));
    }

    private static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** A fiber's wait also throws if its group is stuck, and the lock must not then go to a thread that has left. */
    private boolean awaitOrAbandon(Attempt attempt, Interrupts.Wait wait) throws InterruptedException {
        try {
            wait.await();
        } catch (InterruptedException | RuntimeException | Error e) {
            abandon(attempt);
            throw e;
        }
        return conclude(attempt);
    }

    private boolean awaitThroughInterrupts(Attempt attempt, Interrupts.Wait wait) {
        try {
            Interrupts.awaitRegardless(wait);
        } catch (RuntimeException | Error e) {
            abandon(attempt);
            throw e;
        }
        return conclude(attempt);
    }

    private synchronized boolean reenter() {
        checkOpen();
        if (isMine()) {
            holds++;
        }
        return isMine();
    }

    private synchronized Attempt enqueue() {
        checkOpen();
        Attempt attempt = new Attempt();
        waiting.add(attempt);
        requestIfWanted();
        return attempt;
    }

    /** Whether the attempt got the lock, which it may have done just after its time was up. */
    private synchronized boolean conclude(Attempt attempt) {
        if (!isMine()) {
            waiting.remove(attempt);
            checkOpen();
        }
        return isMine();
    }

    private synchronized void abandon(Attempt attempt) {
        if (isMine()) {
            release();
        } else {
            waiting.remove(attempt);
        }
    }

    @Override
    public synchronized void unlock() {
        if (!isMine()) {
            throw new IllegalMonitorStateException("This thread does not hold the lock \"" + name + "\" at this node");
        }
        if (--holds == 0) {
            release();
        }
    }

    @Override
    public Condition newCondition() {
        throw new UnsupportedOperationException("A cluster's lock has no conditions");
    }

    /** The node is inside. */
    synchronized void entered() {
        Attempt next = waiting.poll();
        if (next == null) {
            release();
        } else {
            owner = next.thread;
            holds = 1;
            next.signal.trySend(true);
        }
    }

    synchronized void close() {
        closed = true;
        waiting.forEach(attempt -> attempt.signal.trySend(true));
        waiting.clear();
    }

    private void release() {
        owner = null;
        engaged = false;
        node.accept(MutexNode.Command.RELEASE);
        allEngaged.remove(this);
        requestIfWanted();
    }

    private void requestIfWanted() {
        if (!engaged && !waiting.isEmpty()) {
            allEngaged.add(this);
            engaged = true;
            node.accept(MutexNode.Command.REQUEST);
        }
    }

    private synchronized boolean isHeld() {
        return owner != null;
    }

    private boolean isMine() {
        return Thread.currentThread().equals(owner);
    }

    private void checkOpen() {
        if (closed) {
            throw closed(name);
        }
    }
}
