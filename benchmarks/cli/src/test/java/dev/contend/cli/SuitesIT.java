package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SuitesIT {
    @TempDir
    Path folder;

    @Test
    void aRunPrintsItsRankingAndLeavesAWholeFolder() throws Exception {
        var outcome = Command.run(
                folder,
                // On one core no fork is added for a change of core distance, so the counts below are exact.
                "run mutex --threads 2 --cores 1 --forks 2 -p impl=mutex,reentrant --jvm-args",
                "-Ddata=" + folder.resolve("x"));

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("MutexBenchmark.readMostly", "MutexBenchmark.fixedRate", "95% interval");
        assertThat(outcome.err()).doesNotContain("\r", "\u001b");
        Path run = folder.resolve("results/runs")
                .toFile()
                .listFiles(File::isDirectory)[0]
                .toPath();
        assertThat(run.toFile().list())
                .containsExactlyInAnyOrder(
                        "results.csv", "results.json", "run.json", "histograms", "plots", "report.html", "forks");
        assertThat(run.resolve("histograms").toFile().list()).hasSize(10);
        assertThat(run.resolve("report.html"))
                .content()
                .contains("contend run mutex --forks 2 --threads 2")
                .doesNotContain(folder.toString());
        assertThat(run.resolve("plots")).isDirectoryContaining("glob:**.svg");
        assertThat(Command.rows(run, "primary")).hasSize(10).allSatisfy(row -> {
            assertThat(row.getField("threads")).isEqualTo("2");
            assertThat(row.getField("forks")).isEqualTo("2");
            assertThat(Double.parseDouble(row.getField("score")))
                    .isPositive()
                    .isBetween(Double.valueOf(row.getField("low")), Double.valueOf(row.getField("high")));
        });
        assertThat(Command.rows(run, "latency.p999")).hasSize(10);
        assertThat(Command.rows(run, "fairness")).hasSize(8);
        assertThat(Command.rows(run, "cpu")).hasSize(8);
        assertThat(Command.json(run.resolve("results.json"))).hasSize(10);

        JsonNode manifest = Command.json(run.resolve("run.json"));
        assertThat(manifest.get("complete").asBoolean()).isTrue();
        assertThat(manifest.get("heats"))
                .hasSize(10)
                .allSatisfy(heat -> assertThat(heat.get("contenders")).hasSize(2));
        assertThat(manifest.toString()).doesNotContain(folder.toString());

        String before = Files.readString(run.resolve("results.csv"));
        assertThat(Command.run(folder, "run machine --out", run).exit()).isEqualTo(2);
        assertThat(Command.run(folder, "run --resume --out", run).exit()).isZero();
        assertThat(run.resolve("results.csv")).hasContent(before);
    }

    @Test
    void messagesAreCountedPlottedAndGated() throws Exception {
        var outcome =
                Command.run(folder, "run dmutex --forks 1 --turn 1ms -p impl=ricart-agrawala -p nodes=3,4 --out run");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("messages", "hand-over", "the simulator's own speed");
        Path run = folder.resolve("run");
        assertThat(Command.rows(run, "messages"))
                .extracting(row -> Double.valueOf(row.getField("score")))
                .containsExactlyInAnyOrder(4.0, 6.0);
        assertThat(Command.rows(run, "latency.p99")).isEmpty();
        assertThat(Command.rows(run, "virtual.latency.p99"))
                .extracting(row ->
                        String.join(" ", row.getField("param.network"), row.getField("unit"), row.getField("better")))
                .containsExactly("simulated T lower", "simulated T lower");
        assertThat(run.resolve("plots")).isDirectoryContaining("glob:**/messages_*.svg");

        String table = Files.readString(run.resolve("results.csv"));
        Files.writeString(folder.resolve("more.csv"), table.replaceAll("(,messages,#/op,lower,)4(\\.0)?,", "$18,"));
        assertThat(Command.run(folder, "compare run/results.csv more.csv --metric messages")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void parkedTasksAreWeighedThoughThatGrowsTheHeap() throws Exception {
        var outcome = Command.run(folder, "run parking --forks 1 --cores 1 -p impl=fiber -p parked=100000 --out run");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(Command.rows(folder.resolve("run"), "heap"))
                .extracting(row -> Double.valueOf(row.getField("score")))
                .singleElement()
                .satisfies(bytes -> assertThat(bytes).isBetween(300.0, 5000.0));
    }

    @Test
    void theMachineSuiteMeasuresTheFloor() throws Exception {
        assumeTrue(Runtime.getRuntime().availableProcessors() >= 2);
        var outcome = Command.run(folder, "run machine --forks 1 --cores 2 --out floor");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(Command.rows(folder.resolve("floor"), "primary"))
                .extracting(row -> row.getField("benchmark").replaceAll(".*\\.", ""))
                .containsExactly("compareAndSet", "cacheLineTrip", "parkUnpark", "parkUnpark", "independentWork");
        assertThat(Command.rows(folder.resolve("floor"), "speedup")).hasSize(1);
        assertThat(outcome.out()).contains("speed-up", "efficiency");
    }

    @Test
    void aUsersQueueIsRankedBesideOursAndKotlinsUnlessItLosesAnElement() throws Exception {
        var outcome = Command.run(
                folder,
                "run manyToMany --threads 2 --forks 1 --turn 5ms -p impl=channel,kotlin --out run"
                        + " --impl com.acme.Queues$Sized,com.acme.Queues$Endless,com.acme.Queues$Leaky --classpath",
                UserCode.jar("Queues", folder));

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.out())
                .containsIgnoringWhitespaces("Leaky FAILED", "an element was lost", "its capacity is unbounded")
                .containsOnlyOnce("not like for like");
        assertThat(Command.rows(folder.resolve("run"), "primary"))
                .filteredOn(row -> !row.getField("score").isEmpty())
                .extracting(row -> row.getField("param.impl"))
                .containsExactly("channel", "kotlin", "com.acme.Queues$Sized", "com.acme.Queues$Endless");
        assertThat(Command.rows(folder.resolve("run"), "parks"))
                .extracting(row -> row.getField("param.impl") + " " + row.getField("better"))
                .containsExactly("channel lower");
    }

    @Test
    void aUsersSemaphoreBarrierAndReadWriteLockJoinTheirSuites() throws Exception {
        var outcome = Command.run(
                folder,
                "run relay phases readMostly --threads 2 --forks 1 --turn 2ms -p kind=platform -p think=1us --out run"
                        + " -p impl=com.acme.Locks$Permits --impl com.acme.Locks$Permits,com.acme.Locks$Generous"
                        + ",com.acme.Locks$Meeting,com.acme.Locks$Shared --classpath",
                UserCode.jar("Locks", folder));

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(Command.rows(folder.resolve("run"), "primary"))
                .extracting(row -> row.getField("benchmark").replaceAll(".*\\.", "") + " "
                        + row.getField("param.impl").replaceAll(".*\\$", "")
                        + (row.getField("score").isEmpty() ? " failed" : ""))
                .containsExactlyInAnyOrder(
                        "relay Permits", "relay Generous failed", "phases Meeting", "readMostly Shared");
    }

    @Test
    void aUsersLockIsRankedUnlessItBreaksExclusionOrHangs() throws Exception {
        var outcome = Command.run(
                folder,
                "run throughput --threads 1 --forks 1 --grace 5s -p kind=platform -p impl=reentrant --out run"
                        + " --impl com.acme.Locks$Sound,com.acme.Locks$Open,com.acme.Locks$Stuck --classpath",
                UserCode.jar("Locks", folder));

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.out()).contains("exclusion was broken", "hung");
        assertThat(Command.rows(folder.resolve("run"), "primary"))
                .hasSize(4)
                .filteredOn(row -> !row.getField("score").isEmpty())
                .extracting(row -> row.getField("param.impl"))
                .containsExactly("reentrant", "com.acme.Locks$Sound");
        JsonNode hang =
                Command.json(folder.resolve("run/run.json")).get("failures").get(1);
        assertThat(folder.resolve("run").resolve(hang.get("detail").asString()))
                .content()
                .contains("ExclusionProbe");
    }
}
