package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.table.UsersClass;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;

/** Makes the queues of a class that was entered with {@code --impl}. */
final class UsersQueue {
    private final Capacity capacity;
    private final String className;
    private final boolean sized;

    UsersQueue(String className, Capacity capacity) throws ClassNotFoundException {
        this.className = className;
        this.capacity = capacity;
        sized = capacity.isBuffered()
                && Arrays.stream(Class.forName(className).getConstructors())
                        .anyMatch(each -> Arrays.equals(each.getParameterTypes(), new Class<?>[] {int.class}));
    }

    @SuppressWarnings("unchecked") // A queue of some other type fails at its first element, and is not ranked.
    <E> BlockingQueue<E> create() {
        return (BlockingQueue<E>)
                (sized ? UsersClass.create(className, capacity.elements()) : UsersClass.create(className));
    }

    /** A larger buffer is an advantage that the reader of the table must know of. */
    SelfTimed.Report warnIfUnlike(SelfTimed.Report report) {
        var actual = new Capacity(create().remainingCapacity());
        return actual.equals(capacity)
                ? report
                : report.warn("not like for like: its capacity is " + actual + ", and the others' is " + capacity);
    }
}
