package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateBadInputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ricart-agrawalla | Did you mean 'ricart-agrawala'?
            --nodes 3 | ALGORITHM
            token-ring --nodes 1 | --nodes 1: token-ring needs at least 2 nodes
            bully --nodes 99999999999999999999 | the most is
            bully --nodse 3 | Did you mean '--nodes'?
            bully --seed 1 --seed 2 | only once
            bully --seeds 0 | the least is 1
            bully --seed 9223372036854775807 --seeds 2 | the most is 1
            bully --crash 9 | --crash 9: there is no node 9: the ids are 1 to 5
            bully --crash 2@-1 | is not a time
            bully --crash 2, | is not a node's id
            bully --crash all | leaves no node
            lamport --crash all                               | leaves no node
            banker --crash all                                | leaves no node
            central --hold 1000000 --entries 5000             | outlasts the simulator's clock
            token-ring --requests 1@1000000 --delay 0.001     | in wait for the next request
            bully --crash 2 --start 2 | dead from the start
            bully --recover 2 | needs a time
            bully --crash 2@9 --recover 2@5 | node 2 is alive at 5 T
            bully --partition 1-5 | nobody is cut off
            bully --partition 1,2/2,3 | node 2 is on two sides
            bully --partition 1@5..3 | must end after it begins
            bully --delay 0 | between 0.001
            bully --delay 1,5 | Write a fraction as 1.5
            bully --delay normal:1 | expected a delay such as
            bully --delay 3..1 | The least delay
            bully --delay 1:1=2 | two different nodes
            bully --delay 1:2=2,1:2=3 | has a delay already
            bully --loss 5 | between 0 and 1
            bully --loss NaN | between 0 and 1
            bully --load high | --load is for mutual exclusion, and bully is for elections
            bully --format xml | not one of table, json
            lamport --release-early | is for deadlock
            lamport --election bully | only central
            central --election chang-roberts | cannot replace a dead coordinator
            central --election raft | choose bully or ring-election, or give --classpath
            central --requests 1@0 --entries 3 | Give only one
            central --entries 0 | --entries 0: the least is 1
            banker --waits 1:2 | detects nothing
            banker --locks 101 | between 1 and 100
            ostrich --waits 1:1 | cannot wait for itself
            ostrich --waits 1:4 --nodes 3 | there is no node 4
            ostrich --waits 12 | two ids
            ostrich --scenario missing.txt | missing.txt: no such file
            ostrich --scenario scenarios/cycle.txt --nodes 2 | cycle.txt: Line 7: there is no node 3
            ostrich --scenario scenarios/cycle.txt --crash 4 | there is no node 4
            bully --trace run.png | must end in .svg
            bully --trace missing/run.svg | Cannot write the trace
            bully --trace-from 3 | Add --trace FILE
            """)
    void itIsRefusedInALineOrTwo(String line, String message) {
        assertRefused(Simulation.of(line), message);
    }

    @Test
    void aBadScenarioIsNamedWithItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.txt"), "nodes 2\n\nat 0 node 1 takes A\n");

        assertRefused(Simulation.of("ostrich --scenario", file), file + ": Line 3: there is no lock A");
        assertRefused(Simulation.of("ostrich --scenario", Files.write(file, new byte[9])), "not plain text");
    }

    @Test
    void aRefusalLeavesFilesAsTheyWere() throws IOException {
        Path original = Simulation.ROOT.resolve("scenarios/cycle.txt");
        Path file = Files.copy(original, folder.resolve("cycle.md"));

        assertRefused(Simulation.of("ostrich --scenario", file, "--trace", file), "would overwrite the scenario");
        assertRefused(Simulation.of("bully --crash 9 --trace", file), "no node 9");
        assertRefused(Simulation.of("bully --trace", Files.createDirectory(folder.resolve("a.svg"))), "is a folder");
        assertThat(file).hasSameBinaryContentAs(original);
    }

    private static void assertRefused(Simulation simulation, String message) {
        assertThat(simulation.exit()).isEqualTo(2);
        assertThat(simulation.out()).isEmpty();
        assertThat(simulation.err()).contains(message).doesNotContain("Exception");
        assertThat(simulation.err().lines()).hasSizeLessThanOrEqualTo(2);
    }
}
