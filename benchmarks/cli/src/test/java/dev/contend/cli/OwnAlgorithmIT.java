package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.cli.Command.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class OwnAlgorithmIT {
    private static final String OWN = " --classpath lab --impl " + Tutorial.CLASS;
    private static final String RUN = "run dmutex -p impl=central -p nodes=2 -p load=low --forks 1 --cores 1" + OWN;

    @TempDir
    Path folder;

    private List<String> counted(String run) throws IOException {
        return Command.rows(folder.resolve(run), "messages").stream()
                .filter(row -> row.getField("param.impl").equals(Tutorial.CLASS))
                .peek(row -> assertThat(Double.parseDouble(row.getField("score")))
                        .as("two messages for about every other entry")
                        .isBetween(0.7, 1.3))
                .map(row -> row.getField("param.network"))
                .toList();
    }

    @Test
    void itRunsBesideOursOnEveryNetwork() throws Exception {
        Tutorial.compile(folder, UnaryOperator.identity());
        Outcome outcome = Command.run(folder, RUN + " -p network=simulated,threads,jgroups --out run");
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(counted("run")).containsExactlyInAnyOrder("simulated", "threads", "jgroups");
    }

    @Test
    void aHostRunsItOnlyFromItsOwnClassPath() throws Exception {
        Tutorial.compile(folder, UnaryOperator.identity());
        Command knowing = Command.start(folder, "node --port 0" + OWN);
        Command ignorant = Command.start(folder, "node --port 0");
        try {
            String known = addressOf(knowing);
            Outcome served = Command.run(folder, RUN + " --out served --hosts " + known + "," + known);
            assertThat(served.exit()).as(served.err()).isZero();
            assertThat(counted("served")).containsExactly("jgroups");
            Outcome refused = Command.run(folder, RUN + " --out refused --hosts " + known + "," + addressOf(ignorant));
            assertThat(refused.exit()).isOne();
            assertThat(refused.out() + refused.err()).contains("those of its own --impl");
        } finally {
            knowing.process().destroyForcibly();
            ignorant.process().destroyForcibly();
        }
    }

    private static String addressOf(Command node) throws IOException, InterruptedException {
        while (!Files.readString(node.outFile()).endsWith("\n")) {
            assertThat(node.process().waitFor(50, TimeUnit.MILLISECONDS))
                    .as("the node has ended")
                    .isFalse();
        }
        return Files.readString(node.outFile()).strip();
    }

    /** The tutorial's test, as a program in a module of its own. */
    @Test
    void aModuleMustOpenItsPackageForASearch() throws Exception {
        String test = Tutorial.blocks("own-algorithm.md", "java")
                .get(1)
                .replace("@Test\nvoid isCorrect()", "public static void main(String[] arguments)");
        Path source = Files.writeString(
                folder.resolve(Tutorial.CLASS + ".java"),
                "package lab; import dev.contend.simulation.user.*;"
                        + Tutorial.blocks("own-algorithm.md", "java").getFirst().replaceFirst("}\\s*$", "") + test
                        + "}");
        assertThat(runModule(source, "opens lab;").exit()).isZero();
        assertThat(runModule(source, "exports lab;").err()).contains("Add 'opens lab;'");
        assertThat(runModule(source, "").err()).contains("Add 'opens lab;'");
    }

    private Outcome runModule(Path source, String directive) throws IOException, InterruptedException {
        Path descriptor = Files.writeString(
                folder.resolve("module-info.java"), "module lab { requires dev.contend; " + directive + " }");
        Path classes = folder.resolve("module");
        UserCode.tool(
                "javac",
                List.of(
                        "-p",
                        Tutorial.core().toString(),
                        "-d",
                        classes.toString(),
                        descriptor.toString(),
                        source.toString()));
        return Command.startProgram(
                        folder,
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-p",
                                classes + File.pathSeparator + Tutorial.core(),
                                "-m",
                                "lab/lab." + Tutorial.CLASS))
                .outcome();
    }
}
