package dev.contend.harness.measure.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.Shard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JarPlannerTest {
    private static final Pace ANNOTATED = Pace.fixed(2, Duration.ofSeconds(3), 4, Duration.ofSeconds(5));
    private static final Catalog CATALOG = new Catalog(
            Path.of("java"),
            List.of(),
            "1.37",
            "25",
            "VM",
            "25",
            List.of(),
            List.of(),
            1L << 30,
            List.of(
                    benchmark(
                            "a.Maps.get",
                            Mode.THROUGHPUT,
                            3,
                            1,
                            Map.of("impl", List.of("x", "y"), "size", List.of("1", "2"))),
                    benchmark("a.Maps.cold", Mode.SINGLE_SHOT, 1, 1, Map.of()),
                    benchmark("a.Queues.pair", Mode.AVERAGE_TIME, 1, 2, Map.of()),
                    benchmark("a.Queues.everyCore", Mode.AVERAGE_TIME, -1, 1, Map.of())));

    private static BenchmarkInfo benchmark(
            String name, Mode mode, int threads, int group, Map<String, List<String>> params) {
        return new BenchmarkInfo(
                name, mode, threads, group, params, 7, ANNOTATED, 1, 1, List.of("-Xss1m"), Duration.ZERO, "", false);
    }

    private static Plan plan(Options options) {
        return JarPlanner.plan(options.build(), CATALOG, 8);
    }

    @Test
    void aJarKeepsItsOwnAxesAndTakesTurnsOfATenthOfASecond() {
        Plan plan = plan(new Options("Maps.get"));

        assertThat(plan.cases())
                .hasSize(2)
                .allSatisfy(entries -> assertThat(entries).hasSize(2));
        assertThat(plan.entries()).allSatisfy(entry -> {
            assertThat(entry.threads()).isEqualTo(3);
            assertThat(entry.cores()).isEqualTo(8);
            assertThat(entry.pairing()).isEqualTo(Pairing.LOCKSTEP);
            assertThat(entry.pace().iterationTime()).isEqualTo(Duration.ofMillis(100));
        });
    }

    @Test
    void wholeForksHonourTheAnnotations() {
        var options = new Options("Maps.get");
        options.pairing = Pairing.FORKS;
        options.jvmArgs = List.of("-Xss2m");
        PlanEntry entry = plan(options).entries().getFirst();

        assertThat(entry.pace()).isEqualTo(ANNOTATED);
        assertThat(entry.forks()).isEqualTo(7);
        assertThat(entry.jvmArgs()).containsExactly("-Xss1m", "-Xss2m");
    }

    @Test
    void singleShotBenchmarksNeverTakeTurns() {
        assertThat(plan(new Options("cold")).entries())
                .extracting(PlanEntry::pairing)
                .containsExactly(Pairing.FORKS);
    }

    @Test
    void threadsAreThoseThatJmhWillReallyRun() {
        var options = new Options("Queues");
        options.cores = List.of(3);

        assertThat(plan(options).entries()).extracting(PlanEntry::threads).containsExactly(2, 3);
    }

    @Test
    void versusChoosesWhatRunsTogether() {
        var options = new Options("Maps.get").param("size", "5", "6", "7", "5");
        options.versus = "size";

        assertThat(plan(options).cases())
                .hasSize(2)
                .allSatisfy(entries -> assertThat(entries)
                        .extracting(entry -> entry.key().params().get("size"))
                        .containsExactly("5", "6", "7"));
    }

    @Test
    void shardsCoverEveryCaseOnceAndKeepContendersTogether() {
        Plan whole = plan(new Options());
        var parts = IntStream.rangeClosed(1, 3)
                .mapToObj(index -> whole.keeping(Plan.shareOf(new Shard(index, 3), whole.cases()))
                        .cases())
                .toList();

        assertThat(parts).allSatisfy(cases -> assertThat(cases).isNotEmpty());
        assertThat(parts.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(whole.cases());
    }

    @Test
    void mistakesAreAnsweredWithTheNearestName() {
        assertThatThrownBy(() -> plan(new Options("Maps.gte"))).hasMessageContaining("Did you mean 'Maps.get'?");
        assertThatThrownBy(() -> plan(new Options().param("sise", "1"))).hasMessageContaining("Did you mean 'size'?");
        assertThatThrownBy(() -> plan(new Options().param("threads", "1"))).hasMessageContaining("--threads");
        assertThatThrownBy(() -> plan(new Options("(get"))).hasMessageContaining("not a regular expression");
    }

    @Test
    void moreCoresThanThereAreIsAnError() {
        var options = new Options();
        options.cores = List.of(2, 9);

        assertThatThrownBy(() -> plan(options))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("only 8 cores");
    }
}
