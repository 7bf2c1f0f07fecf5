package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(100)
class SimulateSearchTest {
    @TempDir
    Path folder;

    /** Runs the first line of a console block, and expects the rest. */
    private void printsWhatThePageSays(String page, int block, int exit) throws IOException {
        String[] shown = Tutorial.blocks(page, "console").get(block).split("\n", 2);
        Command.Outcome outcome = Command.call(folder, shown[0].replaceFirst("\\$ \\S*contend ", ""));
        assertThat(outcome.out()).isEqualTo(shown[1]);
        assertThat(outcome.exit()).isEqualTo(exit);
    }

    @Test
    void theTutorialsSearchesPrintWhatItShows() throws IOException {
        Tutorial.compile(folder, UnaryOperator.identity());
        printsWhatThePageSays("own-algorithm.md", 0, 0);
        Tutorial.compile(folder, source -> source.replaceFirst(".*it needs the permission back", ""));
        printsWhatThePageSays("own-algorithm.md", 1, 1);
        printsWhatThePageSays("exhaustive-search.md", 0, 0);
    }

    @Test
    void aClassOfYoursIsSimulatedAndCounted() throws IOException {
        Path lab = Tutorial.compile(folder, UnaryOperator.identity());
        JsonNode run = Simulation.json("--impl CarvalhoRoucairol --requests 1@0,1@20,1@40 --seeds 20 --classpath", lab);
        assertThat(run.get("messages").asInt())
                .as("only the first entry asks the other four")
                .isEqualTo(8);
        assertThat(Simulation.json(run.get("replay").asString().replace("contend simulate ", ""))
                        .get("time"))
                .isEqualTo(run.get("time"));

        Path plot = folder.resolve("plot.svg");
        Command.Outcome counts = Command.call(
                folder,
                "messages lamport maekawa --nodes 25,4,100 --classpath lab --impl CarvalhoRoucairol --plot",
                plot);
        assertThat(counts.out())
                .containsPattern("lamport +9.0 +72.0 +297.0 +3\\(N-1\\)")
                .containsPattern("maekawa +6.0 +24.0 +54.0")
                .contains(Tutorial.CLASS);
        assertThat(Files.readString(plot)).contains("lamport: 3(N-1)", "2√N-1", "enlarged", "class=\"nodes\">25<");
    }

    /** Compiles an election for one crash, with the given annotation and winner, and lets it replace a coordinator. */
    private Simulation failover(String annotation, String winner, String mode) throws IOException {
        Path source = Files.writeString(folder.resolve("Heir.java"), """
                import dev.contend.protocol.*;
                %s
                public class Heir extends dev.contend.protocol.election.ElectionNode {
                    public Heir(Context context) { super(context); }
                    protected void elect() { takePart(); accept(heir); }
                    private Integer heir;
                    public void start() { heir = %s; }
                    public void receive(int from, Message message) {}
                }
                """.formatted(annotation, winner));
        Path lab = folder.resolve("lab");
        UserCode.tool("javac", List.of("-cp", Tutorial.core().toString(), "-d", lab.toString(), source.toString()));
        return Simulation.of("central --nodes 3 --election Heir --crash 3@4 " + mode + " --classpath", lab);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--load high --seeds 20", "--exhaustive"})
    void anElectionOfYoursReplacesADeadCoordinator(String mode) throws IOException {
        String allowsCrashes = "@Assumes(Assumption.NO_LOSS)";
        assertThat(failover(allowsCrashes, "2", mode).exit()).isZero();

        Simulation electsTheDead = failover(allowsCrashes, "3", mode);
        assertThat(electsTheDead.exit()).isEqualTo(1);
        assertThat(electsTheDead.out()).contains("every request is granted", "--election Heir");

        Simulation unfit = failover("", "2", mode);
        assertThat(unfit.exit()).isEqualTo(2);
        assertThat(unfit.err()).contains("Heir cannot replace", "NO_CRASHES");
    }

    @Test
    void aClassThatBreaksTheRulesGetsNoVerdict() throws IOException {
        Path lab = Tutorial.compile(
                folder, source -> source.replace("askedAt = ++clock;", "askedAt = System.nanoTime();"));
        for (String mode : List.of("--exhaustive", "--seeds 5")) {
            Simulation refused = Simulation.of("--impl CarvalhoRoucairol " + mode + " --classpath", lab);
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.err()).contains("behaved differently");
        }
    }

    @Test
    void aViolationIsDrawnAndItsCommandReplaysIt() throws IOException {
        Path trace = folder.resolve("bug.svg");
        JsonNode found = Simulation.json("lamport --exhaustive --reorder --trace", trace);
        assertThat(Files.readString(trace)).contains("one holder at a time", "step 1", "--schedule");
        JsonNode again = Simulation.json(found.get("replay").asString().replace("contend simulate ", ""));
        assertThat(again.get("steps")).isNotEmpty().isEqualTo(found.get("steps"));
        assertThat(again.get("states").asInt()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lamport --exhaustive --max-states 100 | No verdict: the limit of 100 states
            lamport --exhaustive --nodes 5 --max-memory 1m | No verdict: the limit of 1 MB
            lamport --exhaustive --max-memory 999999g | the heap has only
            lamport --exhaustive --nodes 17 | at most 16 nodes
            lamport --exhaustive --seeds 3 | does not go with --exhaustive
            lamport --exhaustive --schedule 1:2 | is not possible
            lamport --schedule 1:2 | Add --exhaustive
            banker --exhaustive | Add --waits or --scenario
            lamport --impl a.B | Give either
            --impl a.B | no such class
            --impl java.lang.String | must extend
            central-detector --waits 1:2 --start 1 | Only chandy-misra-haas
            chandy-misra-haas --waits 1:2 --start 2 | Only a node that waits
            bully --trace t.svg --trace-from 3 --trace-until 2 | must end after it begins
            """)
    void whatCannotBeSettledEndsWithTwo(String line, String message) {
        Simulation simulation = Simulation.of(line);
        assertThat(simulation.exit()).isEqualTo(2);
        assertThat(simulation.err()).contains(message);
    }

    @Test
    void onlyANearNameIsSuggested() {
        assertThat(Simulation.of("ricart-agarwala").err()).contains("Did you mean 'ricart-agrawala'");
        assertThat(Simulation.of("buly").err()).contains("Did you mean 'bully'");
        assertThat(List.of("paxos", "raft", "bakery", "peterson", "singhal"))
                .noneMatch(name -> Simulation.of(name).err().contains("Did you mean"));
    }
}
