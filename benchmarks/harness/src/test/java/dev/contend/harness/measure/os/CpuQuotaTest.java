package dev.contend.harness.measure.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CpuQuotaTest {
    @TempDir
    Path mount;

    private void statistics(String group, String text) throws IOException {
        Files.writeString(Files.createDirectories(mount.resolve(group)).resolve("cpu.stat"), text);
    }

    @Test
    void aParentsQuotaCountsInVersionTwo() throws IOException {
        statistics("pod", "nr_throttled 3\nthrottled_usec 5000\n");
        statistics("pod/job", "usage_usec 9\n");
        statistics("other", "throttled_usec 70000\n");

        assertThat(new CpuQuota("0::/pod/job\n", mount).throttled()).hasMillis(5);
    }

    @Test
    void aContainerSeesItsGroupAsTheRootInVersionOne() throws IOException {
        statistics("cpu,cpuacct", "nr_throttled 3\nthrottled_time 7000000\n");

        assertThat(new CpuQuota("5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n", mount).throttled())
                .hasMillis(7);
    }
}
