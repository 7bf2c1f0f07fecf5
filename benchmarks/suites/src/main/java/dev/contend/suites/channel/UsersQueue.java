package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;

/** Makes the queues of a class that was entered with {@code --impl}. */
final class UsersQueue {
    private final Capacity capacity;
    private final Constructor<?> constructor;
    private final Object[] arguments;

    UsersQueue(String className, Capacity capacity) throws ReflectiveOperationException {
        this.capacity = capacity;
        Class<?> type = Class.forName(className);
        boolean sized = capacity.isBuffered()
                && Arrays.stream(type.getConstructors())
                        .anyMatch(each -> Arrays.equals(each.getParameterTypes(), new Class<?>[] {int.class}));
        constructor = sized ? type.getConstructor(int.class) : type.getConstructor();
        arguments = sized ? new Object[] {capacity.elements()} : new Object[0];
    }

    @SuppressWarnings("unchecked") // A queue of some other type fails at its first element, and is not ranked.
    BlockingQueue<Element> create() {
        try {
            return (BlockingQueue<Element>) constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException("the constructor threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("it cannot be constructed: " + e, e);
        }
    }

    /** A larger buffer is an advantage that the reader of the table must know of. */
    SelfTimed.Report warnIfUnlike(SelfTimed.Report report) {
        var actual = new Capacity(create().remainingCapacity());
        return actual.equals(capacity)
                ? report
                : report.warn("not like for like: its capacity is " + actual + ", and the others' is " + capacity);
    }
}
