package dev.contend.harness.measure.plan;

import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.Profile;
import dev.contend.harness.model.run.RunOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A built-in set of benchmarks that answers one question.
 *
 * <p>Its benchmarks run on one JMH thread and start their own workers, whose number they get in the JMH parameter
 * {@value #WORKERS_PARAM}. The contender comes in {@code impl}.
 */
public interface Suite {
    String WORKERS_PARAM = "workers";

    String name();

    String question();

    /** Names, each with a few words on what it is. */
    Map<String, String> contenders();

    List<Parameter> parameters();

    /** The chosen cases of a profile, on a machine with so many cores. The full one has every benchmark. */
    List<Workload> workloads(Profile profile, int cores);

    /** Its part in a quick run that names no suite, which has time to settle only a few cases. */
    default List<Workload> tour(int cores) {
        return List.of();
    }

    Pace pace(Profile profile);

    /** For a suite in which some cases need another. */
    default Pace pace(Profile profile, ResultKey key) {
        return pace(profile);
    }

    /**
     * How much longer than its pace's least a fork usually takes, in warming up and in turns that are taken again. It was
     * measured on two cores, and serves only to estimate a run's time.
     */
    default Duration usualOverrun(ResultKey key) {
        return Duration.ofMillis(800);
    }

    /** Flags for the JVM of this case, before the user's. */
    default List<String> jvmArgs(ResultKey key) {
        return List.of();
    }

    /** The least forks of a case, unless the user says. The full profile has time for more only where a case is open. */
    default int forks(Profile profile, ResultKey key) {
        return Profile.QUICK.forks();
    }

    /** How a benchmark's contenders share the machine, unless the user says. A timer's clock runs on in a stopped JVM. */
    default Pairing pairing(String benchmark) {
        return Pairing.LOCKSTEP;
    }

    /** The bytes of memory for the processes that a fork of this case starts. */
    default long memoryOfChildren(ResultKey key) {
        return 0;
    }

    /**
     * The values that {@code --hosts} gives to the parameters that the user has not set. Empty for a suite that cannot
     * use hosts. One that can throws if the options do not suit them.
     */
    default Map<String, List<String>> paramsOnHosts(RunOptions options) {
        return Map.of();
    }

    /** What each benchmark does, in a sentence, by its method's name. */
    default Map<String, String> meanings() {
        return Map.of();
    }

    /** Whose code a contender is. */
    default String makerOf(String contender) {
        return "Contend";
    }

    /** What a class may implement or extend to enter with {@code --impl}. Empty for a suite that takes none. */
    default List<Class<?>> entrantTypes() {
        return List.of();
    }

    /** The type of the one object that this entrant's constructor gets from the suite, if it gets one. */
    default Optional<Class<?>> entrantContext(Class<?> entrant) {
        return Optional.empty();
    }

    /** Whether every entrant is made by the constructor of {@link #entrantArgument}, in every case. */
    default boolean entrantsNeedArgument() {
        return false;
    }

    /**
     * The parameter whose value, where it is a positive number, goes to an entrant's constructor that takes an {@code
     * int}. Without one, every entrant needs a constructor without arguments.
     */
    default Optional<String> entrantArgument() {
        return Optional.empty();
    }

    /** Why a case makes no sense, in words that follow its benchmark's name: "needs 2 threads". */
    default Optional<String> objectionToCase(ResultKey key) {
        return Optional.empty();
    }

    /**
     * Why a contender cannot run a case, in words that follow its name: "has no buffer". The planner drops it there, so a
     * workload may list contenders that only other values of its parameters suit. By default, a contender that the
     * profiles give only to other benchmarks is taken to belong to those.
     */
    default Optional<String> objectionToContender(String contender, ResultKey key) {
        List<String> benchmarks = Arrays.stream(Profile.values())
                .flatMap(profile -> workloads(profile, 2).stream())
                .filter(workload -> workload.contenders().contains(contender))
                .map(Workload::benchmark)
                .toList();
        return benchmarks.isEmpty() || benchmarks.contains(key.benchmark())
                ? Optional.empty()
                : Optional.of("is no contender in " + ResultKey.shortName(key.benchmark()));
    }

    List<Matchup> matchups();

    /** What a benchmark of the suite cannot avoid paying, which the charts draw as lines. */
    default List<BenchmarkTraits.Cost> floors(String benchmark) {
        return List.of();
    }
}
