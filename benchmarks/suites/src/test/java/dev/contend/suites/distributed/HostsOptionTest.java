package dev.contend.suites.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsOptionTest {
    private static Map<String, List<String>> params(String hosts, Map<String, List<String>> given) {
        var options = RunOptions.NONE.withParams(given).withAll(RunOption.HOSTS, List.of(hosts.split(" ", -1)));
        return HostsOption.params(options, Map.of());
    }

    @Test
    void hostsMeanJGroupsWithANodeOnEach() {
        assertThat(params("localhost 127.0.0.1:7900 [::1]:7901", Map.of()))
                .isEqualTo(Map.of("network", List.of("jgroups"), "nodes", List.of("3")));
    }

    /** The address that is not loopback is reserved for documentation, and is only compared. */
    @ParameterizedTest
    @CsvSource({
        "localhost, from 2 to 32",
        "'localhost ', is no address",
        "localhost localhost:0, is no address",
        "localhost localhost:65536, is no address",
        "localhost ::1, is no address",
        "localhost tcp://localhost, is no address",
        "localhost 192.0.2.1, needs a shared secret"
    })
    void badHostsAreRefused(String hosts, String complaint) {
        assertThatThrownBy(() -> params(hosts, Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource({"nodes, 3, there are 2", "network, threads, only network=jgroups"})
    void parametersThatDoNotSuitTheHostsAreRefused(String name, String value, String complaint) {
        assertThatThrownBy(() -> params("localhost localhost", Map.of(name, List.of(value))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }
}
