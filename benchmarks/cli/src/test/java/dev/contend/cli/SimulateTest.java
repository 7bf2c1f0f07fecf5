package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.cli.simulate.AlgorithmFamily;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SimulateTest {
    @TempDir
    Path folder;

    static Stream<String> names() {
        return Stream.of(AlgorithmFamily.values()).flatMap(family -> family.names().stream());
    }

    @ParameterizedTest
    @MethodSource("names")
    void aNameAloneRuns(String name) {
        JsonNode json = Simulation.json(name);

        assertThat(json.get("algorithm").asString()).isEqualTo(name);
        assertThat(json.propertyNames())
                .contains("nodes", "seed", "delivered")
                .containsAnyOf("entries", "leader", "deadlocked");
        assertThat(json.get("messagesByType")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isPositive()
                .isEqualTo(json.get("messages").asLong());
        if (!name.equals("ostrich")) {
            assertThat(json.get("violations")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ricart-agrawala --nodes 3 --entries 7; /messages=28 /entries=7 /messagesByType/REPLY=14 /formula/value=4.0
            lamport --nodes 4 --load high --entries 10; /messages=90
            central --requests 1@0,2@0 --requests 3@20 --delay 1 --hold 5; /entries=3 /times/wait/max=9.0 /times/wait/p50=2.0 /times/handOver/mean=2.0
            central --nodes 2 --requests 1 --delay constant:2,1:2=10; /times/wait/max=12.0
            central --nodes 2 --requests 1 --delay 2->1=0.25T --delay uniform:3..3; /times/wait/max=3.25
            central --election bully --crash 5@9 --load high; /entries=20 /violations=[] /brokenAssumptions=[]
            central --election ring-election --crash 5@9 --load high; /entries=20 /violations=[]
            central --crash 5@9 --load high; /brokenAssumptions=["no-crashes"] /ending="silent"
            token-ring --loss 100%; /delivered=0 /violations/0/property="every_request_is_granted"
            token-ring --requests 1@2500 --delay 0.001; /entries=1 /violations=[]
            central --nodes 3 --requests 1,3; /messages=3 /formula/value=1.5
            central --crash 1-4 --recover 2@50; /entries=20 /violations=[]
            lamport --crash all@3; /violations=[]
            banker --crash all@3; /violations=[]
            banker --crash 5@3; /violations/0/property="every_transaction_completes"
            wound-wait --crash 2 --recover 2@0; /transactions=20 /violations=[]
            ostrich --waits 1:2,2:1 --crash 2; /deadlocked=[] /violations=[]
            wait-die --nodes 6 --delay 1000000 --locks 10 --seed 301; /transactions=20 /violations=[]
            ring-election --nodes 1000 --delay 1000000; /leader=1000 /ending="silent"
            ricart-agrawala --reorder --delay exponential:2; /brokenAssumptions=[] /violations=[]
            bully --nodes 8 --crash 8 --start 1; /messages=56 /delivered=48 /leader=7
            bully --crash 4-5 --crash 1; /leader=3
            bully --crash 5 --recover 5@50; /leader=5
            bully --partition 1,2; /leaders=[2,5] /brokenAssumptions=["no-partitions"]
            bully --partition 1/2,3/4-5@0..100; /leaders=[1,3,5]
            lamport --requests 1@0,1@30 --partition 1,2@10..20; /entries=2 /violations=[]
            lamport --requests 1@0,1@30 --partition 1,2@10; /entries=1
            chang-roberts --loss 1; /leader=null
            chang-roberts --nodes 6 --start 2; /messages=16 /leader=6
            ring-election --start all; /leader=5
            chandy-misra-haas --waits 1:2,2:3 --waits 3:2; /nodes=3 /deadlocked=[2,3] /aborts=0
            central-detector --waits 1:2,2:1 --nodes 7; /nodes=7 /deadlocked=[1,2]
            wait-die --transactions 33 --locks 3 --release-early; /transactions=33
            ostrich --scenario scenarios/cycle.txt; /deadlocked=[1,2,3] /violations/0/property="no_missed_deadlock"
            chandy-misra-haas --scenario scenarios/cycle.txt --nodes 6; /nodes=6 /aborts=1
            central-detector --scenario scenarios/false-deadlock.txt; /falseDeadlocks=1 /aborts=1
            central-detector --scenario scenarios/false-deadlock.txt --delay 1:3=0.1; /falseDeadlocks=0
            confirming-detector --scenario scenarios/false-deadlock.txt; /falseDeadlocks=0 /aborts=0
            """)
    void optionsReachTheRun(String line, String expected) {
        JsonNode json = Simulation.json(line);

        for (String claim : expected.split(" ", -1)) {
            String[] halves = claim.split("=", 2);
            assertThat(json.at(halves[0])).as(halves[0]).hasToString(halves[1].replace('_', ' '));
        }
    }

    @Test
    void theTablePutsTheFormulaBesideTheCount() {
        Simulation simulation = Simulation.of("ricart-agrawala --nodes 3 --delay 1");

        assertThat(simulation.exit()).isZero();
        assertThat(simulation.out())
                .containsPattern("Sent +80 +4\\.00 +2\\(N-1\\) = 4\n")
                .containsPattern("Wait +20( +2\\.00){5}\n")
                .endsWith("No violation.\n");
    }

    @Test
    void aStallSaysWhyAndWhichAssumptionBroke() {
        Simulation simulation = Simulation.of("token-ring --loss 0.5");

        assertThat(simulation.exit()).isOne();
        assertThat(simulation.out())
                .contains("no message was in flight", "breaks what token-ring assumes: no loss.")
                .endsWith("Replay: contend simulate token-ring --loss 0.5 --seed 1\n");
    }

    @Test
    void aSearchStopsAtTheFirstBadSeedAndItsReplayRepeatsIt() {
        String line = "lamport --nodes 2 --reorder --requests 1@0,2@0 --delay '1->2=0.5..3' --delay 1.3 --seed 100";
        JsonNode found = Simulation.json(line + " --seeds 1000");
        long tried = found.get("seedsTried").asLong();
        String replay = found.get("replay").asString();
        JsonNode again = Simulation.json(replay.substring("contend simulate ".length()));

        assertThat(found.get("seed").asLong()).isGreaterThan(100).isEqualTo(100 + tried - 1);
        assertThat(replay).contains("'1->2=0.5..3'").doesNotContain("--seeds");
        assertThat(again.get("violations")).isNotEmpty().isEqualTo(found.get("violations"));
        assertThat(Simulation.of(line + " --seeds " + (tried - 1)).exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run.svg", "run.mmd"})
    void aSeedGivesTheSameBytesInAnyLocale(String name) throws IOException {
        Path trace = folder.resolve(name);
        String line = "maekawa --load high --loss 0.5% --entries 8 --trace";
        Simulation first = Simulation.of(line, trace);
        String drawn = Files.readString(trace);
        Locale usual = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(Simulation.of(line, trace)).isEqualTo(first);
                assertThat(Files.readString(trace)).isEqualTo(drawn);
            }
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(Simulation.of("maekawa --load high --loss 0.5% --entries 8").out())
                .isEqualTo(first.out());
        assertThat(Simulation.of(line, trace, "--seed", 2).out().lines().skip(1))
                .isNotEqualTo(first.out().lines().skip(1).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aScenarioSavedOnWindowsIsTheSame(String charset) throws IOException {
        String text = Files.readString(Simulation.ROOT.resolve("scenarios/false-deadlock.txt"));
        Path file = Files.writeString(
                folder.resolve("saved.txt"),
                "\uFEFF" + text.replace("\n", "\r\n").replace(" ", "\t"),
                Charset.forName(charset));

        assertThat(Simulation.of("central-detector --scenario", file))
                .isEqualTo(Simulation.of("central-detector --scenario scenarios/false-deadlock.txt"));
    }

    @Test
    void theManualShowsWhatTheCommandPrints() throws IOException {
        Matcher example = Pattern.compile("(?s)```console\n\\$ contend simulate ([^\n]*)\n(.*?)```")
                .matcher(Files.readString(Simulation.ROOT.resolve("docs/guides/simulating.md")));

        assertThat(example.results())
                .isNotEmpty()
                .allSatisfy(
                        shown -> assertThat(Simulation.of(shown.group(1)).out()).isEqualTo(shown.group(2)));
    }
}
