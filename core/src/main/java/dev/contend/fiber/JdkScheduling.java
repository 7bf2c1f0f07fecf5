package dev.contend.fiber;

import dev.contend.internal.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The two things that a group's own carrier needs and that JDK 25 does not make public. */
final class JdkScheduling {
    private record Access(MethodHandle newBuilder, Executor usual) {}

    private static final @Nullable Access ACCESS = findAccess();

    private JdkScheduling() {}

    private static @Nullable Access findAccess() {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup());
            MethodHandle constructor = lookup.findConstructor(
                    Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder"),
                    MethodType.methodType(void.class, Executor.class));
            MethodHandle usual = lookup.findStatic(
                    Class.forName("java.lang.VirtualThread"),
                    "defaultScheduler",
                    MethodType.methodType(Executor.class));
            return new Access(
                    constructor.asType(MethodType.methodType(Thread.Builder.class, Executor.class)),
                    (Executor) usual.invokeExact());
        } catch (ReflectiveOperationException _) {
            return null;
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    static boolean isOpen() {
        return ACCESS != null;
    }

    /** A virtual thread, not yet started, that gives {@code scheduler} a task whenever it can run. */
    static Thread newThread(Executor scheduler, Runnable body) {
        try {
            return ((Thread.Builder) Objects.requireNonNull(ACCESS).newBuilder().invokeExact(scheduler))
                    .unstarted(body);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** The scheduler of ordinary virtual threads. */
    static Executor usual() {
        return Objects.requireNonNull(ACCESS).usual();
    }
}
