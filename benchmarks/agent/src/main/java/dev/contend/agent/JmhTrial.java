package dev.contend.agent;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Utils;

/**
 * One benchmark in the user's own JMH, an iteration at a time.
 *
 * <p>JMH's public runner fixes the number and the length of the iterations beforehand, and reads the whole list of
 * benchmarks, which none of JMH's own forks does. So this calls what that runner calls, by reflection. The methods have
 * kept their form from JMH 1.19 to 1.37, but for one more argument.
 */
final class JmhTrial {
    private final BenchmarkListEntry entry;
    private final ChainedOptionsBuilder options;
    private final InterruptListener output = new InterruptListener();
    private final Object handler;
    private final Method runIteration;
    private BenchmarkParams params;
    private long timeoutNanos;
    private boolean first = true;

    /** JMH tells of its interrupts only in its console output. */
    private static final class InterruptListener extends SilentOutput {
        boolean interrupted;

        @Override
        public void print(String text) {
            interrupted |= text.contains("interrupt");
        }
    }

    JmhTrial(ForkMessage job) throws ReflectiveOperationException {
        var values = new WorkloadParams();
        for (ForkMessage param : job.parts()) {
            values.put(param.text("name"), param.text("value"), 0);
        }
        entry = new BenchmarkListEntry(job.text("listEntry"))
                .cloneWith(Mode.deepValueOf(job.text("mode")))
                .cloneWith(values);
        options = new OptionsBuilder()
                .threads(job.integer("threads"))
                .forks(0)
                // The harness has applied the jar's own; left unset, JMH would look them up or start a JVM to ask.
                .jvm(Utils.getCurrentJvm())
                .jvmArgs("-Dcontend.fork")
                .warmupIterations(job.integer("warmups"))
                .warmupTime(TimeValue.nanoseconds(job.whole("warmupNanos")))
                .measurementIterations(job.integer("iterations"))
                .measurementTime(TimeValue.nanoseconds(job.whole("iterationNanos")));
        for (String profiler : job.texts("profilers")) {
            var config = Profilers.parse(profiler);
            options.addProfiler(config.getKlass(), config.getOpts());
        }
        timeoutNanos = job.whole("timeoutNanos");
        params = paramsWithTimeout();

        Class<?> type = Class.forName("org.openjdk.jmh.runner.BenchmarkHandler");
        Constructor<?> constructor = type.getConstructor(OutputFormat.class, Options.class, BenchmarkParams.class);
        constructor.setAccessible(true);
        handler = constructor.newInstance(output, options.build(), params);
        runIteration = method(type, "runIteration");
    }

    BenchmarkParams params() {
        return params;
    }

    /** After so long, JMH interrupts the workers that are still blocked when an iteration has ended. */
    void timeOutAfter(long nanos) throws ReflectiveOperationException {
        if (nanos != timeoutNanos) {
            timeoutNanos = nanos;
            params = paramsWithTimeout();
        }
    }

    /** The first includes the trial's set-up, and the last its teardown. */
    IterationResult run(IterationParams iteration, boolean last) throws ReflectiveOperationException {
        output.interrupted = false;
        Object result = runIteration.getParameterCount() == 3
                ? runIteration.invoke(handler, params, iteration, last)
                : runIteration.invoke(handler, params, iteration, first, last);
        first = false;
        return (IterationResult) result;
    }

    boolean wasInterrupted() {
        return output.interrupted;
    }

    /** The kernel's id for JMH's only worker, which only that thread can tell; 0 if there is no such thread or id. */
    long loneWorkerId() throws ReflectiveOperationException, InterruptedException {
        if (params.getThreads() > 1 || System.getProperty("jmh.executor") != null) {
            return 0;
        }
        Field executor = handler.getClass().getDeclaredField("executor");
        executor.setAccessible(true);
        try {
            return ((ExecutorService) executor.get(handler)).submit(new OwnId()).get();
        } catch (ExecutionException notLinux) {
            return 0;
        }
    }

    private static final class OwnId implements Callable<Long> {
        @Override
        public Long call() throws IOException {
            return Long.valueOf(Files.readSymbolicLink(Path.of("/proc/thread-self"))
                    .getFileName()
                    .toString());
        }
    }

    private BenchmarkParams paramsWithTimeout() throws ReflectiveOperationException {
        options.timeout(TimeValue.nanoseconds(timeoutNanos));
        Field bothPhases = Class.forName("org.openjdk.jmh.runner.ActionMode").getField("WARMUP_MEASUREMENT");
        bothPhases.setAccessible(true);
        return (BenchmarkParams) method(Runner.class, "newBenchmarkParams")
                .invoke(new Runner(options.build(), output), entry, bothPhases.get(null));
    }

    private static Method method(Class<?> type, String name) throws NoSuchMethodException {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException("Contend cannot drive this version of JMH, which lacks " + name);
    }
}
