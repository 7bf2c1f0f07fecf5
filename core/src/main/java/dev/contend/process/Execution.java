package dev.contend.process;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.Scheduler;
import dev.contend.internal.WaitHook;
import dev.contend.sync.Store;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a constructor's members run, and what they share. Instances are immutable.
 *
 * <p>A constructor takes what it is not told from the process that calls it. Outside any process it makes a new
 * environment, does not trace, and uses virtual threads, or fibers if the caller is one. No member keeps the JVM alive.
 */
public final class Execution {
    enum Model {
        FIBERS,
        VIRTUAL_THREADS,
        PLATFORM_THREADS
    }

    /**
     * One at a time, sharing plain variables. If the caller is a fiber, the members join its group. Otherwise they get a
     * new one, and joining them waits for all of it, including fibers that they started and did not join.
     */
    public static final Execution FIBERS = new Execution(Model.FIBERS, null, null, null);

    public static final Execution VIRTUAL_THREADS = new Execution(Model.VIRTUAL_THREADS, null, null, null);
    public static final Execution PLATFORM_THREADS = new Execution(Model.PLATFORM_THREADS, null, null, null);

    final Model model;
    final @Nullable Trace trace;
    private final @Nullable Scheduler scheduler;
    private final @Nullable Store<Object> environment;

    private Execution(
            Model model, @Nullable Scheduler scheduler, @Nullable Store<Object> environment, @Nullable Trace trace) {
        this.model = model;
        this.scheduler = scheduler;
        this.environment = environment;
        this.trace = trace;
    }

    /** Like {@link #FIBERS}, with this scheduler for a new group instead of the best. */
    public static Execution fibers(Scheduler scheduler) {
        return new Execution(Model.FIBERS, Objects.requireNonNull(scheduler, "The scheduler is null"), null, null);
    }

    /** The same, with this as the {@linkplain Self#environment environment}. */
    public Execution sharing(Store<Object> environment) {
        return new Execution(model, scheduler, Objects.requireNonNull(environment, "The environment is null"), trace);
    }

    /** The same, recording the members and all that they start. */
    public Execution traced(Trace trace) {
        return new Execution(model, scheduler, environment, Objects.requireNonNull(trace, "The trace is null"));
    }

    /** For a constructor that is told nothing. */
    static Execution inherited() {
        if (WaitHook.current() instanceof ProcessControl caller) {
            return caller.execution;
        }
        return Fiber.isInside() ? FIBERS : VIRTUAL_THREADS;
    }

    /** This, with its gaps filled in from the calling process. */
    Execution completed() {
        Execution outer = inherited();
        if (environment != null && equals(outer)) {
            return this;
        }
        Store<Object> shared = environment != null ? environment : outer.environment;
        return new Execution(
                model,
                scheduler != null ? scheduler : outer.scheduler,
                shared != null ? shared : Store.create(),
                trace != null ? trace : outer.trace);
    }

    Scheduler scheduler() {
        return scheduler != null ? scheduler : Scheduler.best();
    }

    Store<Object> environment() {
        return Objects.requireNonNull(environment);
    }

    @Override
    public String toString() {
        return switch (model) {
            case FIBERS -> "fibers (" + scheduler() + ")";
            case VIRTUAL_THREADS -> "virtual threads";
            case PLATFORM_THREADS -> "platform threads";
        };
    }
}
