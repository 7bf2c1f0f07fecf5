package dev.contend.harness.measure.fork;

import static java.util.Objects.requireNonNull;

import dev.contend.agent.BusyWork;
import dev.contend.agent.ForkMain;
import dev.contend.agent.ForkMessage;
import dev.contend.agent.ForkMessage.Kind;
import dev.contend.agent.HarnessSocket;
import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.os.Reaper;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.VmSetup;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts the forks of one run, and sees to it that none outlives it. */
public final class ForkLauncher implements Closeable {
    /** Tells a fork the addresses of {@code --hosts}. JMH records a fork's arguments, but not its environment. */
    public static final String HOSTS_VARIABLE = "CONTEND_HOSTS";

    private final Catalog catalog;
    private final RunOptions options;
    private final Machine machine;
    private final Path logs;
    private final String prefix;
    private final Path flagsFile;
    private final ClassArchive archive;
    private final Reaper reaper;
    private final Timeouts timeouts;
    private final Set<ProcessHandle> live = new HashSet<>();
    private final Map<Integer, DistanceGauge> gauges;
    private final List<ForkLauncher> derived = new ArrayList<>();
    private boolean closed;

    /** Each fork's output goes to a file in {@code logs}. */
    public ForkLauncher(Catalog catalog, RunOptions options, Machine machine, Path logs) throws IOException {
        this(catalog, options, machine, logs, "", new HashMap<>());
    }

    private ForkLauncher(
            Catalog catalog,
            RunOptions options,
            Machine machine,
            Path logs,
            String prefix,
            Map<Integer, DistanceGauge> gauges)
            throws IOException {
        this.prefix = prefix;
        this.gauges = gauges;
        this.catalog = catalog;
        this.options = options;
        this.machine = machine;
        this.logs = Files.createDirectories(logs).toAbsolutePath();
        // A large jar has more compiler hints than a command line has room.
        flagsFile =
                Files.writeString(this.logs.resolve(prefix + "jvm-flags"), JavaCommand.argumentFile(catalog.flags()));
        archive = new ClassArchive(this.logs.resolve(prefix + "classes.jsa"), catalog);
        archive.delete();
        timeouts = new Timeouts(options.value(RunOption.GRACE));
        reaper = new Reaper();
    }

    /**
     * A launcher for forks with another class path or other profilers, which closes with this one at the latest.
     *
     * @param name begins the names of its files, and must set it apart from the others that are open
     */
    public synchronized ForkLauncher derive(String name, Catalog other, List<String> profilers) throws IOException {
        requireOpen();
        derived.add(new ForkLauncher(
                other, options.withAll(RunOption.PROFILERS, profilers), machine, logs, prefix + name + "-", gauges));
        return derived.getLast();
    }

    /** The same, with this one's profilers. */
    public ForkLauncher derive(String name, Catalog other) throws IOException {
        return derive(name, other, options.all(RunOption.PROFILERS));
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The arguments that bear on the result: the jar's, the user's and the processor count. */
    public static List<String> jvmArgs(PlanEntry entry) {
        return Stream.concat(entry.jvmArgs().stream(), Stream.of("-XX:ActiveProcessorCount=" + entry.cores()))
                .toList();
    }

    public boolean profilesAllocation() {
        return options.profilesAllocation();
    }

    public Machine machine() {
        return machine;
    }

    /** Returns at once, so that several forks can start side by side. */
    public synchronized ForkedJvm start(PlanEntry entry, String name) throws IOException, InterruptedException {
        requireOpen();
        String logName = prefix + name;
        Path log = logs.resolve(logName + ".log");
        Files.deleteIfExists(log);
        var connection = new ForkConnection(job(entry, logName));
        var jvmArgs = new ArrayList<>(List.of(
                "@" + flagsFile,
                // Or the error would strike any thread, and leave the others waiting for it.
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:ErrorFile="
                        + logs.resolve(logName + ".crash.log").toString().replace("%", "%%")));
        jvmArgs.addAll(entry.ownWorkers() ? archive.flags() : List.of());
        jvmArgs.addAll(jvmArgs(entry));
        var command = Commands.logged(
                JavaCommand.of(catalog.java(), jvmArgs, catalog.classpath(), ForkMain.class, connection.address()),
                log);
        command.environment().put(HarnessSocket.TOKEN_VARIABLE, connection.token());
        command.environment().put(HOSTS_VARIABLE, String.join(",", options.all(RunOption.HOSTS)));
        if (entry.ownWorkers()) {
            command.environment().put(BusyWork.STEP_VARIABLE, String.valueOf(BusyWork.stepNanos()));
        }
        Process process = machine.start(command, entry.cores(), options.choosesCores());
        if (entry.ownWorkers()) {
            archive.started(process);
        }
        adopt(process.toHandle());
        process.getOutputStream().close();
        return new ForkedJvm(this, entry, process, connection, new ForkLog(log), timeouts);
    }

    boolean places(PlanEntry entry) {
        return machine.places(entry.cores(), options.choosesCores());
    }

    public List<Integer> processorsOf(PlanEntry entry) {
        return machine.processorsOf(entry.cores(), options.choosesCores());
    }

    /** Empty where no two workers can be on different cores, or it is not known which cores they have. */
    public Optional<DistanceGauge> distanceGauge(PlanEntry entry) {
        return Optional.ofNullable(machine.affinity())
                .filter(_ -> entry.threads() > 1 && entry.cores() > 1 && places(entry))
                .map(affinity -> gauges.computeIfAbsent(
                        entry.cores(), cores -> new DistanceGauge(affinity, cores, options.get(RunOption.DISTANCE))));
    }

    private ForkMessage job(PlanEntry entry, String forkName) throws IOException {
        var profilers = new ArrayList<String>();
        for (String profiler : options.all(RunOption.PROFILERS)) {
            profilers.add(ProfilerOutput.apart(profiler, requireNonNull(logs.getParent()), forkName));
        }
        Pace pace = entry.pace();
        var job = new ForkMessage(Kind.JOB)
                .with("listEntry", entry.benchmark().listEntry())
                .with("mode", entry.key().mode().shortName())
                .with("threads", entry.ownWorkers() ? 1 : entry.threads())
                .with("warmups", pace.warmups())
                .with("warmupNanos", pace.warmupTime().toNanos())
                .with("iterations", pace.iterations())
                .with("iterationNanos", pace.iterationTime().toNanos())
                .with("timeoutNanos", timeouts.interruptAfter(entry).toNanos())
                .withAll("profilers", profilers);
        var params = new HashMap<>(entry.key().params());
        if (options.has(RunOption.VMS)) {
            params.remove(VmSetup.PARAM);
        }
        if (entry.ownWorkers()) {
            params.put(Suite.WORKERS_PARAM, String.valueOf(entry.threads()));
        }
        params.forEach((name, value) ->
                job.withPart(new ForkMessage(Kind.PARAM).with("name", name).with("value", value)));
        return job;
    }

    synchronized void adopt(ProcessHandle process) throws IOException {
        requireOpen();
        live.add(process);
        reaper.watch(process.pid());
    }

    /** Kills the process, with all that it started, and waits until it is gone. */
    synchronized void kill(ProcessHandle process) throws IOException {
        if (live.remove(process)) {
            if (process.isAlive()) {
                var descendants = process.descendants().toList();
                process.destroyForcibly();
                descendants.forEach(ProcessHandle::destroyForcibly);
                process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
            }
            reaper.forget(process.pid());
        }
    }

    /** Throws {@link CancellationException} once closed: forks that die then were killed by us and have not failed. */
    public synchronized void requireOpen() {
        if (closed) {
            throw new CancellationException("the run was stopped");
        }
    }

    /** May be called from any thread, and more than once. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (ForkLauncher launcher : derived) {
            launcher.close();
        }
        for (ProcessHandle process : List.copyOf(live)) {
            kill(process);
        }
        reaper.close();
        Files.deleteIfExists(flagsFile);
        archive.delete();
    }

    /** JMH names a profiler's files after the benchmark alone, so each fork needs a folder of its own. */
    private static final class ProfilerOutput {
        private static final Set<String> WRITING_FILES = Set.of("jfr", "async");
        private static final String DIR = "dir=";

        private ProfilerOutput() {}

        /** The value of {@code --prof} for one fork of the run in {@code runFolder}, which in a check is one side. */
        static String apart(String profiler, Path runFolder, String fork) throws IOException {
            String[] nameAndOptions = profiler.split(":", 2);
            if (!WRITING_FILES.contains(nameAndOptions[0])) {
                return profiler;
            }
            Path folder = runFolder.resolve("profiles");
            var options = new StringJoiner(";", nameAndOptions[0] + ":", "");
            for (String option : nameAndOptions.length > 1 ? nameAndOptions[1].split(";", -1) : new String[0]) {
                if (option.startsWith(DIR)) {
                    folder = Path.of(option.substring(DIR.length())).resolve(runFolder.getFileName());
                } else if (!option.isEmpty()) {
                    options.add(option);
                }
            }
            return options.add(DIR + withoutSpaces(folder.resolve(fork))).toString();
        }

        /** JMH passes the path to {@code jcmd} unquoted, and at a space the recording is lost without a word. */
        private static Path withoutSpaces(Path folder) throws IOException {
            if (!folder.toString().contains(" ")) {
                return folder;
            }
            Path links = Files.createTempDirectory("contend-profile");
            links.toFile().deleteOnExit();
            Path link = Files.createSymbolicLink(
                    links.resolve("link"), Files.createDirectories(folder).toAbsolutePath());
            link.toFile().deleteOnExit();
            return link;
        }
    }
}
