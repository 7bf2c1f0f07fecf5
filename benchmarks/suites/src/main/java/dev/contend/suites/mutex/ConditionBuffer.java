package dev.contend.suites.mutex;

import dev.contend.suites.channel.ProducersAndConsumers;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** The textbook's bounded buffer: a lock, and a condition for each reason to wait. */
final class ConditionBuffer implements ProducersAndConsumers.BoundedBuffer {
    private final Queue<Object> elements = new ArrayDeque<>();
    private final int capacity;
    private final Lock lock;
    private final Condition notFull;
    private final Condition notEmpty;

    ConditionBuffer(Lock lock, int capacity) {
        this.lock = lock;
        this.capacity = capacity;
        notFull = lock.newCondition();
        notEmpty = lock.newCondition();
    }

    @Override
    public void put(Object element) throws InterruptedException {
        lock.lock();
        try {
            while (elements.size() == capacity) {
                notFull.await();
            }
            elements.add(element);
            notEmpty.signal();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Object take() throws InterruptedException {
        lock.lock();
        try {
            while (elements.isEmpty()) {
                notEmpty.await();
            }
            notFull.signal();
            return elements.remove();
        } finally {
            lock.unlock();
        }
    }

    /** The same with {@code synchronized}. It has one wait set for both reasons, so it wakes all, but only when one ends. */
    static final class Monitor implements ProducersAndConsumers.BoundedBuffer {
        private final Queue<Object> elements = new ArrayDeque<>();
        private final int capacity;

        Monitor(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public synchronized void put(Object element) throws InterruptedException {
            while (elements.size() == capacity) {
                wait();
            }
            if (elements.isEmpty()) {
                notifyAll();
            }
            elements.add(element);
        }

        @Override
        public synchronized Object take() throws InterruptedException {
            while (elements.isEmpty()) {
                wait();
            }
            if (elements.size() == capacity) {
                notifyAll();
            }
            return elements.remove();
        }
    }
}
