package dev.contend.suites.distributed;

import dev.contend.cluster.HostAddress;
import dev.contend.cluster.JGroupsCluster;
import dev.contend.cluster.Secret;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.util.List;
import java.util.Map;

/** What {@code --hosts} means for the distributed suites. Mistakes are found here, before any fork starts. */
final class HostsOption {
    private HostsOption() {}

    /** JGroups, and a node on every host. */
    static Map<String, List<String>> params(RunOptions options, Map<String, String> environment) {
        int hosts = options.all(RunOption.HOSTS).size();
        try {
            check(options, environment);
        } catch (IllegalArgumentException e) {
            throw new InputException("--hosts: " + e.getMessage(), e);
        }
        return Map.of(
                NetworkSuite.NETWORK, List.of(Testbed.JGROUPS.label()), Results.NODES, List.of(String.valueOf(hosts)));
    }

    private static void check(RunOptions options, Map<String, String> environment) {
        List<HostAddress> hosts =
                options.all(RunOption.HOSTS).stream().map(HostAddress::parse).toList();
        require(
                hosts.size() >= 2 && hosts.size() <= JGroupsCluster.MOST_NODES,
                "give from 2 to " + JGroupsCluster.MOST_NODES + " addresses, with commas between them.");
        List<String> networks = options.params().get(NetworkSuite.NETWORK);
        require(
                networks == null || networks.contains(Testbed.JGROUPS.label()),
                "only network=jgroups runs on hosts, and -p leaves it out.");
        for (String nodes : options.params().getOrDefault(Results.NODES, List.of())) {
            require(
                    !nodes.matches("\\d{1,9}") || Integer.parseInt(nodes) <= hosts.size(),
                    "-p nodes=" + nodes + " needs as many addresses, and there are " + hosts.size() + ".");
        }
        if (Secret.from(environment).isEmpty()) {
            for (HostAddress host : hosts) {
                require(
                        !host.isRemote(),
                        host.text() + " is not on loopback, and so needs a shared secret. " + Secret.REMEDY);
            }
        }
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
