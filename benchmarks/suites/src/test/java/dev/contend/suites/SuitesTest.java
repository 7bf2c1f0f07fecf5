package dev.contend.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.measure.plan.Selection;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.measure.plan.Workload;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Profile;
import dev.contend.suites.channel.ChannelSuite;
import dev.contend.suites.mutex.MutexSuite;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuitesTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 12, 128})
    void theProfilesFollowTheMachine(int cores) {
        for (Suite suite : Suites.all()) {
            for (Profile profile : Profile.values()) {
                List<Workload> workloads = suite.workloads(profile, cores);
                assertThat(workloads)
                        .extracting(Workload::benchmark)
                        .isNotEmpty()
                        .isSubsetOf(Selection.benchmarksOf(suite));
                assertThat(workloads).allSatisfy(workload -> {
                    assertThat(workload.cores()).isBetween(1, cores);
                    assertThat(suite.contenders().keySet().containsAll(workload.contenders()))
                            .isTrue();
                    assertThat(suite.parameters())
                            .extracting(Parameter::name)
                            .containsAll(workload.params().keySet());
                });
            }
        }
    }

    @Test
    void theFullChannelProfileHasEveryShapeAndCapacityAndRunsEveryContenderSomewhere() {
        Suite suite = new ChannelSuite();
        List<Workload> workloads = suite.workloads(Profile.FULL, 2);

        assertThat(Selection.benchmarksOf(suite)).hasSize(11);
        assertThat(workloads)
                .extracting(workload -> workload.params().get("capacity"))
                .contains("0", "16", "1024", "unbounded");
        assertThat(workloads.stream().flatMap(workload -> {
                    var key = new ResultKey(
                            workload.benchmark(), Mode.THROUGHPUT, workload.threads(), 2, workload.params());
                    return workload.contenders().stream()
                            .filter(contender ->
                                    suite.objectionToContender(contender, key).isEmpty());
                }))
                .containsAll(suite.contenders().keySet());
    }

    @Test
    void whereWorkCanBeGivenMostCasesHaveSome() {
        for (Suite suite : Suites.all()) {
            List<String> work = suite.parameters().stream()
                    .filter(Parameter::isWork)
                    .map(Parameter::name)
                    .toList();
            for (Profile profile : Profile.values()) {
                Map<Boolean, Long> byEmptiness = suite.workloads(profile, 2).stream()
                        .map(workload -> work.stream()
                                .flatMap(name ->
                                        Stream.ofNullable(workload.params().get(name)))
                                .toList())
                        .filter(amounts -> !amounts.isEmpty())
                        .collect(Collectors.partitioningBy(
                                amounts -> amounts.stream().allMatch("0"::equals), Collectors.counting()));
                assertThat(byEmptiness.get(true))
                        .as("%s, %s", suite.name(), profile)
                        .isLessThan(Math.max(1, byEmptiness.get(false)));
            }
        }
    }

    @Test
    void theFullMutexProfileSweepsBothAxesAndHasEveryContender() {
        Suite suite = new MutexSuite();
        List<Workload> workloads = suite.workloads(Profile.FULL, 128);

        assertThat(workloads).extracting(Workload::cores).contains(1, 2, 4, 8, 16, 32, 64, 128);
        assertThat(workloads).extracting(Workload::threads).contains(1, 2, 4, 8, 16, 32, 64, 128, 512);
        assertThat(workloads)
                .flatExtracting(Workload::contenders)
                .containsAll(suite.contenders().keySet());
    }
}
