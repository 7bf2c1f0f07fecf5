package dev.contend.harness.measure.os;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machine that the forks run on, and what it lets us do to them.
 *
 * @param cores those that this process may use
 * @param canStop whether waiting forks can be stopped and continued
 * @param affinity null where forks cannot be confined to chosen cores
 */
public record Machine(
        int cores, long memory, boolean canStop, @Nullable Affinity affinity) {
    private static final int STANDARD_ERROR = 2;
    private static final int START_TIME_FIELD = 19;
    private static final long STOP_TIME_LIMIT_NANOS = 2_000_000_000;

    public static Machine current() {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        // A stopped fork cannot clean up after itself, so stopping needs the reaper.
        boolean canStop = isLinuxOrMac() && Reaper.isAvailable();
        int cores = Runtime.getRuntime().availableProcessors();
        return new Machine(
                cores,
                system.getTotalMemorySize(),
                canStop,
                Affinity.detect(cores).orElse(null));
    }

    /** The same, giving forks the cores that are nearest to each other, or farthest apart. */
    public Machine withCores(boolean farApart) throws InterruptedException {
        return affinity == null ? this : new Machine(cores, memory, canStop, affinity.byDistance(farApart));
    }

    /** Those that a fork with so many cores may run on; none where the system does not tell. */
    public List<Integer> processorsOf(int forkCores, boolean asked) {
        return affinity == null
                ? List.of()
                : affinity.first(places(forkCores, asked) ? forkCores : affinity.processors());
    }

    public static boolean isLinuxOrMac() {
        return Libc.LINUX || Libc.MAC;
    }

    public static boolean errorsGoToTerminal() {
        return isLinuxOrMac() && Libc.isTerminal(STANDARD_ERROR);
    }

    public static String system() {
        return System.getProperty("os.name") + " " + System.getProperty("os.arch");
    }

    public static String cpuModel() {
        Optional<String> model;
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            model = lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException notLinux) {
            model = Libc.MAC
                    ? Commands.output("sysctl", "-n", "machdep.cpu.brand_string")
                    : Optional.ofNullable(System.getenv("PROCESSOR_IDENTIFIER"));
        }
        return model.orElse(System.getProperty("os.arch"));
    }

    /** Whether a fork that is given so many cores really has no more. */
    public boolean confines(int forkCores) {
        return affinity != null || forkCores == cores;
    }

    /**
     * Whether a fork with so many cores runs on processors of our choice. Under a quota, one that has all the cores is
     * left to the scheduler unless the user {@code asked}: it alone knows which processors other containers are using.
     */
    public boolean places(int forkCores, boolean asked) {
        return affinity != null && (asked || forkCores < cores || affinity.processors() <= cores);
    }

    /** Starts a process, on so many cores if it {@link #places} it. */
    public Process start(ProcessBuilder command, int forkCores, boolean asked)
            throws IOException, InterruptedException {
        if (canStop) {
            // A group with stopped members is sent SIGHUP when its shell exits, and Ctrl-C is for the harness to act
            // on.
            var deaf = new ArrayList<>(List.of(Reaper.SHELL.toString(), "-c", "trap '' HUP INT; exec \"$@\"", "fork"));
            deaf.addAll(command.command());
            command.command(deaf);
        }
        return affinity != null && places(forkCores, asked) ? affinity.start(command, forkCores) : command.start();
    }

    /** The signal only asks. Where the system shows it, this waits until the process has obeyed. */
    public void stop(long pid) {
        signal(pid, Libc.MAC ? 17 : 19);
        long deadline = System.nanoTime() + STOP_TIME_LIMIT_NANOS;
        while (canStop && isRunning(pid) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(50_000);
        }
    }

    private static boolean isRunning(long pid) {
        List<String> stat = Proc.stat(pid);
        return !stat.isEmpty() && "RSD".contains(stat.getFirst());
    }

    /** Our descendants that have inherited this entry of the environment, wherever their parents have gone. Only Linux tells. */
    public static List<ProcessHandle> processesWith(String variable, String value) {
        long ours = startTicks(ProcessHandle.current());
        return Libc.LINUX
                ? ProcessHandle.allProcesses()
                        // An older process cannot be ours, and its environment is none of our business.
                        .filter(process -> startTicks(process) > ours)
                        .filter(process -> Proc.read(Path.of("/proc/" + process.pid() + "/environ"))
                                .contains(variable + "=" + value))
                        .toList()
                : List.of();
    }

    private static long startTicks(ProcessHandle process) {
        List<String> stat = Proc.stat(process.pid());
        return stat.size() > START_TIME_FIELD ? Long.parseLong(stat.get(START_TIME_FIELD)) : 0;
    }

    public void resume(long pid) {
        signal(pid, Libc.MAC ? 19 : 18);
    }

    private void signal(long pid, int number) {
        if (canStop) {
            Libc.kill(pid, number);
        }
    }
}
