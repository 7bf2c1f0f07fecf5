package dev.contend.suites.fiber;

import dev.contend.suites.crew.Contender;
import java.util.function.Supplier;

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
}
