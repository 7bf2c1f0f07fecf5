package dev.contend.suites.fiber;

import dev.contend.fiber.Coroutine;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.kotlin.OneThread;
import dev.contend.suites.fiber.Switching.Switcher;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What is switched, created and parked. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum TaskContender implements Contender {
    FIBER("fibers on a carrier of their own", FiberTasks::onOwnCarrier),
    BATON("fibers that pass a baton", FiberTasks::withBaton),
    COROUTINE(
            "Coroutine, resumed by a fiber on its own carrier", () -> new CoroutineSwitcher(FiberTasks.onOwnCarrier())),
    COROUTINE_VIRTUAL("Coroutine, resumed by a virtual thread", () -> new CoroutineSwitcher(new VirtualTasks())),
    VIRTUAL("virtual threads, with Thread.yield and CountDownLatch", VirtualTasks::new),
    KOTLIN("Kotlin's coroutines, in the event loop of one thread", KotlinTasks::new);

    private final String description;
    private final Supplier<Switcher> factory;

    TaskContender(String description, Supplier<Switcher> factory) {
        this.description = description;
        this.factory = factory;
    }

    @Override
    public String description() {
        return description;
    }

    boolean onlySwitches() {
        return this == COROUTINE || this == COROUTINE_VIRTUAL;
    }

    boolean runsOneAtATime() {
        return this != VIRTUAL || Runtime.getRuntime().availableProcessors() == 1;
    }

    Switcher switcher() {
        return factory.get();
    }

    /** Not for one that {@link #onlySwitches}. */
    Tasks tasks() {
        return (Tasks) factory.get();
    }

    /** Our coroutines. The first task resumes each of the others in turn, so a resume and its yield are two switches. */
    private record CoroutineSwitcher(StackfulTasks<?> caller) implements Switcher {
        @Override
        public void takeTurns(int tasks, IntPredicate goesOn) throws InterruptedException {
            caller.runParent(() -> {
                var coroutines = IntStream.range(1, tasks)
                        .mapToObj(task -> coroutine(task, goesOn))
                        .toList();
                int next = 0;
                while (goesOn.test(0) && coroutines.get(next).resume(true)) {
                    next = next + 1 == coroutines.size() ? 0 : next + 1;
                }
                coroutines.forEach(Coroutine::close);
            });
        }

        /** It answers whether it can be resumed again. */
        private static Coroutine<Boolean, Boolean> coroutine(int task, IntPredicate goesOn) {
            return Coroutine.of((self, _) -> {
                while (goesOn.test(task)) {
                    self.yield(true);
                }
                return false;
            });
        }
    }

    /** Kotlin's coroutines. Their loops are inherited, since only Kotlin can suspend. */
    private static final class KotlinTasks extends OneThread implements Tasks {}

    /** Virtual threads on the JDK's scheduler. */
    private static final class VirtualTasks extends StackfulTasks<Thread> {
        @Override
        void runParent(TaskBody parent) throws InterruptedException {
            ThreadKind.VIRTUAL.run(() -> {
                parent.run();
                return true;
            });
        }

        @Override
        Thread start(TaskBody child) {
            return Thread.startVirtualThread(() -> {
                try {
                    child.run();
                } catch (InterruptedException e) {
                    throw new IllegalStateException("nobody interrupts a task", e);
                }
            });
        }

        @Override
        void join(Thread child) throws InterruptedException {
            child.join();
        }

        @Override
        @SuppressWarnings("ThreadPriorityCheck") // It is what is measured.
        void giveWay() {
            Thread.yield();
        }

        @Override
        Gate newGate() {
            var latch = new CountDownLatch(1);
            return new Gate(latch::await, latch::countDown);
        }
    }
}
