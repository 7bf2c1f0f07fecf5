package dev.contend.harness.measure.fork;

import dev.contend.agent.ForkMessage;
import dev.contend.agent.ForkMessage.Kind;
import dev.contend.agent.HarnessSocket;
import dev.contend.harness.measure.os.Affinity;
import dev.contend.harness.measure.os.CpuUsage;
import dev.contend.harness.measure.os.JvmActivity;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkFailure;
import dev.contend.harness.model.input.Durations;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One measured JVM. It is stopped except during its own turns, and each of those has a deadline. */
public final class ForkedJvm implements Closeable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration EXIT_TIME_LIMIT = Duration.ofSeconds(5);
    private static final Duration LEAST_START_TIME = Duration.ofSeconds(20);

    /** A poll that takes this long was not merely kept waiting for a core. */
    private static final Duration SUSPENSION = Duration.ofSeconds(1);

    /** SIGHUP, SIGINT and SIGTERM, which a terminal or a CI runner sends to the forks and the harness alike. */
    private static final Set<Integer> GROUP_SIGNAL_EXITS = Set.of(129, 130, 143);

    private static final int KILLED_EXIT = 137;

    /** What {@code -XX:+ExitOnOutOfMemoryError} prints, and what the JVM does when the system refuses it memory. */
    private static final Pattern OUT_OF_MEMORY =
            Pattern.compile("(?:Terminating due to java.lang.OutOfMemoryError: |# (?=Native memory allocation))(.*)");

    private final ForkLauncher launcher;
    private final PlanEntry entry;
    private final Process process;
    private final ForkConnection connection;
    private final ForkLog log;
    private final Timeouts timeouts;
    private final JvmActivity activity = new JvmActivity();

    /** The JVM and all that it has been seen to start. */
    private final Set<ProcessHandle> family = new LinkedHashSet<>();

    /** Not the process that we started, if {@code --jvm} names a script. */
    private ProcessHandle jvm;

    private Duration turnLength = Duration.ZERO;
    private int turns;
    private int worker;
    private boolean suspended;
    private boolean closed;

    ForkedJvm(
            ForkLauncher launcher,
            PlanEntry entry,
            Process process,
            ForkConnection connection,
            ForkLog log,
            Timeouts timeouts) {
        this.launcher = launcher;
        this.entry = entry;
        this.process = process;
        this.connection = connection;
        this.log = log;
        this.timeouts = timeouts;
        jvm = process.toHandle();
    }

    /** Waits until JMH is about to begin the first iteration. */
    public void awaitReady() throws ForkFailedException, IOException, InterruptedException {
        ForkMessage ready = await(Collections.max(List.of(timeouts.grace(), LEAST_START_TIME)));
        long pid = ready.whole("pid");
        if (pid != process.pid()) {
            // Only a descendant will do: inside a container the same number means another process.
            jvm = process.descendants()
                    .filter(child -> child.pid() == pid)
                    .findFirst()
                    .orElse(jvm);
            launcher.adopt(jvm);
        }
        family.add(jvm);
        launcher.machine().stop(jvm.pid());
    }

    public enum Turn {
        WARM_UP,
        MEASURED,
        /** Measured, and then the benchmark tears down. */
        LAST
    }

    /** Starts one iteration. Returns at once; {@link #endTurn} follows. */
    public void beginTurn(Turn turn, Duration length) {
        turnLength = length;
        if (turn == Turn.LAST) {
            findChildren();
        }
        letRun(new ForkMessage(Kind.TURN)
                .with("measured", turn != Turn.WARM_UP)
                .with("last", turn == Turn.LAST)
                .with("nanos", length.toNanos())
                .with("timeoutNanos", timeouts.interruptAfter(entry).toNanos()));
    }

    /** Waits for the iteration's report, and stops the fork. */
    public ForkMessage endTurn() throws ForkFailedException, IOException, InterruptedException {
        ForkMessage report = await(timeouts.hangAfter(entry, turnLength));
        launcher.machine().stop(jvm.pid());
        if (report.flag("interrupted")) {
            timeouts.neededInterrupt(entry);
        }
        worker = report.integer("worker");
        turns++;
        return report;
    }

    /** That of the JVMs that the benchmark has started too. */
    public JvmActivity.Totals activity() {
        // It takes a look at every process of the machine.
        if (Integer.bitCount(turns) == 1) {
            findChildren();
        }
        return activity.read(family);
    }

    public CpuUsage usage() {
        return CpuUsage.of(jvm, family, launcher.processorsOf(entry));
    }

    private void findChildren() {
        jvm.descendants().forEach(family::add);
    }

    /**
     * After the last iteration, lets the fork sum up and exit. Returns at once; {@link #awaitTotals} follows.
     *
     * @param selections each the numbers, from 0, of some measured turns to sum up
     */
    public void finish(List<List<Integer>> selections) {
        var order = new ForkMessage(Kind.FINISH);
        selections.forEach(selection -> order.withPart(new ForkMessage(Kind.TOTALS)
                .withAll("turns", selection.stream().map(String::valueOf).toList())));
        letRun(order);
    }

    public ForkMessage awaitTotals() throws ForkFailedException, IOException, InterruptedException {
        ForkMessage totals = await(timeouts.grace());
        // Profilers write their files in shutdown hooks. A JVM that takes longer is killed, its scores being safe.
        process.waitFor(EXIT_TIME_LIMIT);
        return totals;
    }

    /** Whether the whole job stood still during one of this fork's turns, as after Ctrl-Z. */
    public boolean wasSuspended() {
        return suspended;
    }

    /** Keeps JMH's only worker on one of the fork's cores, where the system allows. Its other threads stay free. */
    public void pinWorker(int core) {
        confineWorker(core, 1);
    }

    public void unpinWorker() {
        confineWorker(0, entry.cores());
    }

    private void confineWorker(int firstCore, int cores) {
        Affinity affinity = launcher.machine().affinity();
        // Inside a container the id would mean another thread.
        if (affinity != null
                && launcher.places(entry)
                && Files.exists(Path.of("/proc/" + jvm.pid() + "/task/" + worker))) {
            affinity.confine(worker, firstCore, cores);
        }
    }

    public Duration cpuTime() {
        return jvm.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private void letRun(ForkMessage order) {
        if (jvm.isAlive()) {
            launcher.machine().resume(jvm.pid());
        }
        connection.send(order);
    }

    private ForkMessage await(Duration limit) throws ForkFailedException, IOException, InterruptedException {
        // Counts polls instead of reading a clock, so that a suspended harness or laptop does not wake up to a "hang".
        for (long polls = limit.dividedBy(POLL); polls >= 0; polls--) {
            long polledAt = System.nanoTime();
            Optional<ForkMessage> message = connection.poll(POLL);
            suspended |= System.nanoTime() - polledAt > SUSPENSION.toNanos();
            log.trim();
            if (message.isEmpty() && !process.isAlive()) {
                message = connection.lastWords();
                if (message.isEmpty()) {
                    throw fail(crash());
                }
            }
            if (message.isPresent()) {
                if (message.get().kind() == Kind.FAILED) {
                    throw fail(thrown(message.get()));
                }
                return message.get();
            }
        }
        String cause = "hung: no answer for " + Durations.describe(limit) + " (if it is only slow, raise --grace)";
        throw fail(new ForkFailure(ForkFailure.Kind.HANG, cause, ThreadDump.of(jvm)));
    }

    private ForkFailedException fail(ForkFailure failure) throws IOException {
        close();
        launcher.requireOpen();
        return new ForkFailedException(failure);
    }

    private static ForkFailure thrown(ForkMessage failed) {
        String thrown = firstLine(failed.text("thrown"));
        String root = firstLine(failed.text("rootCause"));
        String cause = thrown.contains(root) ? thrown : thrown + ", caused by " + root;
        return failed.flag("wrongResult")
                ? new ForkFailure(
                        ForkFailure.Kind.WRONG_RESULT,
                        "wrong result: " + cause.replaceFirst("^java\\.lang\\.AssertionError: ", ""),
                        failed.text("trace"))
                : new ForkFailure(ForkFailure.Kind.EXCEPTION, "threw " + cause, failed.text("trace"));
    }

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }

    private ForkFailure crash() throws IOException, InterruptedException {
        if (GROUP_SIGNAL_EXITS.contains(process.exitValue())) {
            // The signal may reach the fork first. Our own shutdown then closes the launcher, and this is no failure.
            Thread.sleep(Duration.ofSeconds(2));
        }
        String output = log.tail();
        Matcher memory = OUT_OF_MEMORY.matcher(output);
        String cause = memory.find()
                ? "ran out of memory: " + memory.group(1).strip()
                : process.exitValue() == KILLED_EXIT
                        ? "was killed with SIGKILL, which the system sends when it runs out of memory"
                        : "crashed: the JVM exited with code " + process.exitValue() + " before it had finished";
        return new ForkFailure(ForkFailure.Kind.CRASH, cause, output);
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            launcher.kill(process.toHandle());
            launcher.kill(jvm);
            // A JVM that has exited has no descendants any more.
            family.forEach(ProcessHandle::destroyForcibly);
            Machine.processesWith(HarnessSocket.TOKEN_VARIABLE, connection.token())
                    .forEach(ProcessHandle::destroyForcibly);
            connection.close();
            log.close();
        }
    }
}
