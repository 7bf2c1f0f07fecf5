package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.cli.simulate.AlgorithmFamily;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class SimulateTraceTest {
    private static final String EXCHANGE = "central --nodes 2 --requests 1@0 --delay 1";

    @TempDir
    Path folder;

    private String draw(String line, String name, Object... more) throws IOException {
        Path file = folder.resolve(name);
        Simulation simulation = Simulation.of(
                line, Stream.concat(Stream.of(more), Stream.of("--trace", file)).toArray());
        assertThat(simulation.exit()).as(simulation.err()).isLessThan(2);
        return Files.readString(file);
    }

    private Document svg(String line, Object... more) throws Exception {
        draw(line, "run.svg", more);
        return parsed();
    }

    private Document parsed() throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("run.svg").toFile());
    }

    private static List<String> texts(Document svg, String element) {
        NodeList nodes = svg.getElementsByTagName(element);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> nodes.item(index).getTextContent())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("dev.contend.cli.SimulateTest#names")
    void everyMessageHasAnArrow(String name) throws Exception {
        String line = name + " --nodes 3"
                + (AlgorithmFamily.MUTEX.names().contains(name)
                        ? " --entries 4"
                        : AlgorithmFamily.DEADLOCK.names().contains(name) ? " --transactions 4" : "");
        int messages = Simulation.json(line, "--trace", folder.resolve("run.svg"))
                .get("messages")
                .asInt();

        // The drawing has a title as well.
        assertThat(texts(parsed(), "title")).hasSize(messages + 1);
    }

    @Test
    void aFalseDeadlockIsDrawnBesideTheTruth() throws Exception {
        String scenario = " --scenario scenarios/false-deadlock.txt";
        assertThat(draw("central-detector" + scenario, "run.svg"))
                .contains(
                        "Node 3 (coordinator)",
                        "FALSE",
                        "The true graph",
                        "<title>1→2, 2→1</title>",
                        "<title>1→2</title>");
        assertThat(draw("central-detector" + scenario, "run.mmd"))
                .contains("Believed waits: 1→2, 2→1. True waits: 1→2.");
        assertThat(draw("central-detector --scenario scenarios/cycle.txt", "run.svg"))
                .contains("sees cycle")
                .doesNotContain("FALSE");
    }

    @Test
    void aDiagramThatEndsEarlyShowsWhatIsStillOnItsWay() throws IOException {
        assertThat(draw(EXCHANGE + " --trace-until 1.5", "run.mmd"))
                .contains("GRANT (1 T, still in flight)", "ends at 1.5 T")
                .doesNotContain("enters", "RELEASE");
    }

    @Test
    void labelsAreThoseOfTheTextbooks() throws IOException {
        assertThat(draw("chandy-misra-haas --waits 1:2,2:3,3:1 --start 2", "run.mmd")
                        .lines()
                        .filter(line -> line.contains("PROBE"))
                        .map(line -> line.replaceAll(".*PROBE (.*?\\)).*", "$1")))
                .containsExactly("(2, 2, 3)", "(2, 3, 1)", "(2, 1, 2)");
        assertThat(draw("ricart-agrawala --nodes 2 --requests all", "run.svg"))
                .contains("REQUEST t=1", "defers reply to 2")
                .doesNotContain("defers reply to 1");
    }

    @Test
    void aSequenceDiagramHasMessagesAndTheCriticalSection() throws IOException {
        String mermaid = draw(EXCHANGE, "run.mermaid");

        assertThat(mermaid.lines().map(String::strip))
                .startsWith("sequenceDiagram", "participant n1 as Node 1", "participant n2 as Node 2 (coordinator)")
                .containsSequence(
                        "Note over n1: 0 T: asks",
                        "n1->>n2: REQUEST (0 to 1 T)",
                        "n2->>n1: GRANT (1 to 2 T)",
                        "Note over n1: 2 T: enters",
                        "activate n1",
                        "Note over n1: 4 T: leaves",
                        "deactivate n1",
                        "n1->>n2: RELEASE (4 to 5 T)");
        assertThat(draw(EXCHANGE, "run.MD")).isEqualTo("```mermaid\n" + mermaid + "```\n");
    }

    @Test
    void aDiagramThatBeginsLaterKnowsWhoIsInside() throws Exception {
        assertThat(draw(EXCHANGE + " --trace-from 3", "run.mmd"))
                .doesNotContain("GRANT")
                .containsSubsequence(" activate n1", "leaves", "deactivate n1");
        assertThat(texts(svg(EXCHANGE + " --trace-from 3"), "text")).contains("in the critical section");
        assertThat(texts(svg(EXCHANGE + " --trace-from 99"), "text"))
                .contains("The run ended at 5 T, before the diagram begins.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bully --crash 5 --recover 5@20 | is dead;times out;leader is 4;recovers;leader is 5
            bully --partition 1,2 | Partition: nodes 1, 2 cut off;Violation of "one agreed leader"
            central --crash 5@3 | crashes;Violation of "every request is granted"
            central-detector --scenario scenarios/false-deadlock.txt | ADD_EDGE 2→1;sees cycle;aborts;commits
            """)
    void bothKindsShowWhatHappened(String line, String captions) throws Exception {
        assertThat(String.join("\n", texts(svg(line), "text"))).contains(captions.split(";", -1));
        assertThat(draw(line, "run.mmd")).contains(captions.split(";", -1));
    }

    @Test
    void aLostMessageEndsInACross() throws Exception {
        assertThat(draw(EXCHANGE + " --loss 1", "run.mmd")).contains("n1--xn2: REQUEST (0 T, lost)");
        assertThat(texts(svg(EXCHANGE + " --loss 1"), "text")).contains("not delivered");
    }

    @Test
    void aLongOrWideRunIsCutWithANote() throws Exception {
        String line = "ricart-agrawala --nodes 100 --load high --entries 100";

        assertThat(draw(line, "run.mmd"))
                .contains("The diagram is cut at", "Nodes 24 to 99")
                .hasSizeLessThan(50_000);
        assertThat(String.join(" ", texts(svg(line), "text"))).contains("To go on, use --trace-from", "Node 100");
    }

    @Test
    void aScenariosNamesStayText() throws Exception {
        String name = "<b>&;```$$%%\"";
        Path file = Files.writeString(
                folder.resolve("odd.txt"), "nodes 2\nlock %s at 2\nat 0 node 1 takes %<s\n".formatted(name + "\u001b"));

        Document svg = svg("ostrich --scenario", file);

        assertThat(texts(svg, "text")).contains("gets " + name + "?");
        assertThat(texts(svg, "b")).isEmpty();
        assertThat(draw("ostrich --scenario", "run.mmd", file))
                .contains("gets #60;b#62;#38;#59;#96;#96;#96;#36;#36;#37;#37;\"#63;");
    }
}
