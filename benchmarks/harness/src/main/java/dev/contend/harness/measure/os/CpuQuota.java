package dev.contend.harness.measure.os;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The control groups that may ration this process's processor time, and that of its forks, as a container's does. */
public final class CpuQuota {
    private static final Pattern THROTTLED = Pattern.compile("throttled_(usec|time) (\\d+)");

    private final List<Path> statistics = new ArrayList<>();

    /** Takes the lines of {@code /proc/self/cgroup}, and the folder in which the groups are mounted. */
    CpuQuota(String memberships, Path mount) {
        memberships.lines().map(line -> line.split(":", 3)).forEach(fields -> {
            if (fields[1].isEmpty() || List.of(fields[1].split(",", -1)).contains("cpu")) {
                // A quota may be a parent's, and a container sees its own group as the root.
                Path root = mount.resolve(fields[1]);
                for (Path group = root.resolve(fields[2].substring(1));
                        group != null && group.startsWith(root);
                        group = group.getParent()) {
                    if (Files.exists(group.resolve("cpu.stat"))) {
                        statistics.add(group.resolve("cpu.stat"));
                    }
                }
            }
        });
    }

    public static CpuQuota current() {
        return new CpuQuota(Proc.read(Path.of("/proc/self/cgroup")), Path.of("/sys/fs/cgroup"));
    }

    /** For how long, so far, the groups were held up because they had used their share. */
    public Duration throttled() {
        long nanos = 0;
        for (Path file : statistics) {
            Matcher time = THROTTLED.matcher(Proc.read(file));
            if (time.find()) {
                nanos += Long.parseLong(time.group(2)) * (time.group(1).equals("usec") ? 1000 : 1);
            }
        }
        return Duration.ofNanos(nanos);
    }
}
