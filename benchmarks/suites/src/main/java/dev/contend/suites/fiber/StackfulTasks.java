package dev.contend.suites.fiber;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * The loops of tasks that have a stack, and so can be written in Java.
 *
 * @param <T> a task that has been started
 */
abstract class StackfulTasks<T> implements Tasks {
    /** Something that a task does. */
    interface TaskBody {
        void run() throws InterruptedException;
    }

    /** Where tasks wait until it is opened, once. */
    record Gate(TaskBody await, Runnable open) {}

    /** Runs the first task, waits for it, and throws what it threw. */
    abstract void runParent(TaskBody parent) throws InterruptedException;

    abstract T start(TaskBody child);

    abstract void join(T child) throws InterruptedException;

    abstract void giveWay();

    abstract Gate newGate();

    @Override
    public final void takeTurns(int tasks, IntPredicate goesOn) throws InterruptedException {
        runParent(() -> joinAll(startAll(tasks, task -> () -> {
            while (goesOn.test(task)) {
                giveWay();
            }
        })));
    }

    @Override
    public final void create(int tasks, IntConsumer body, BooleanSupplier again) throws InterruptedException {
        runParent(() -> {
            while (again.getAsBoolean()) {
                joinAll(startAll(tasks, task -> () -> body.accept(task)));
            }
        });
    }

    @Override
    public final void park(
            int tasks, Runnable arrive, BooleanSupplier mayOpen, IntConsumer leave, BooleanSupplier again)
            throws InterruptedException {
        runParent(() -> {
            while (again.getAsBoolean()) {
                Gate gate = newGate();
                List<T> children = startAll(tasks, task -> () -> {
                    arrive.run();
                    gate.await().run();
                    leave.accept(task);
                });
                while (!mayOpen.getAsBoolean()) {
                    giveWay();
                }
                gate.open().run();
                joinAll(children);
            }
        });
    }

    private List<T> startAll(int tasks, IntFunction<TaskBody> work) {
        var children = new ArrayList<T>(tasks);
        for (int task = 0; task < tasks; task++) {
            children.add(start(work.apply(task)));
        }
        return children;
    }

    /** Last first, so that the parent seldom waits more than once. */
    private void joinAll(List<T> children) throws InterruptedException {
        for (T child : children.reversed()) {
            join(child);
        }
    }
}
