package dev.contend.suites.table;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.measure.plan.Workload;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Profile;
import dev.contend.suites.table.CaseTable.In;
import dev.contend.suites.worker.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A suite that states its facts in its constructor, and its cases as the rows of a table. */
public abstract class TabularSuite implements Suite {
    protected static final String PLATFORM = "platform";
    protected static final String VIRTUAL = "virtual";
    protected static final String THE_JDK = "the JDK";
    protected static final Parameter KIND = kind("whether the workers are platform or virtual threads");

    protected static final Parameter TIMEOUT = Parameter.time("timeout", "timed: how long a worker waits");
    protected static final Parameter CANCELS =
            Parameter.between("cancels", "timed: the percentage of attempts that interrupt another worker", 0, 50);

    private static final double LONG_WORK_NANOS = 150e3;
    private static final double LONGEST_TURN_NANOS = 2e9;
    private static final int OPERATIONS_IN_A_TURN = 20;

    private final String name;
    private final String question;
    private final String prefix;
    private final Map<String, String> contenders;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Matchup> matchups = new ArrayList<>();
    private final Map<String, List<BenchmarkTraits.Cost>> floors = new HashMap<>();
    private final Map<String, String> meanings = new LinkedHashMap<>();
    private final Map<String, String> makers = new HashMap<>();
    private Pace quick = pace(20, 8);
    private Pace full = quick;
    private @Nullable Duration overrun;

    protected TabularSuite(String name, String question, Class<?> benchmarks, Contender[]... contenders) {
        this.name = name;
        this.question = question;
        this.prefix = benchmarks.getName() + ".";
        this.contenders = Contender.describe(contenders);
    }

    /** Fills in the rows for a machine with so many cores. */
    protected abstract void cases(CaseTable table, int cores);

    protected static Parameter kind(String meaning) {
        return Parameter.oneOf("kind", meaning, List.of(PLATFORM, VIRTUAL));
    }

    /** At least so many turns of so many milliseconds. */
    protected static Pace pace(int millis, int turns) {
        return Pace.adaptive(Duration.ofMillis(millis), turns);
    }

    /** From {@code least} by doubling, and then {@code most}. */
    protected static int[] doubling(int least, int most) {
        return IntStream.concat(IntStream.iterate(least, count -> count < most, count -> 2 * count), IntStream.of(most))
                .toArray();
    }

    protected static Optional<String> objectIf(boolean wrong, String reason) {
        return wrong ? Optional.of(reason) : Optional.empty();
    }

    protected static int threads(ResultKey key) {
        return Objects.requireNonNull(key.threads());
    }

    protected static String param(ResultKey key, String name) {
        return Objects.requireNonNull(key.params().get(name));
    }

    protected final boolean isOf(ResultKey key, String... methods) {
        return Stream.of(methods).anyMatch(method -> key.benchmark().equals(prefix + method));
    }

    protected final void takes(Parameter... more) {
        parameters.addAll(List.of(more));
    }

    protected final void explains(String method, String meaning) {
        meanings.put(method, meaning);
    }

    /** Names the contenders that are not ours. */
    protected final void madeBy(String maker, String... labels) {
        for (String label : labels) {
            requireNonNull(contenders.get(label), label);
            makers.put(label, maker);
        }
    }

    @Override
    public final Map<String, String> meanings() {
        return meanings;
    }

    @Override
    public final String makerOf(String contender) {
        return makers.getOrDefault(contender, Suite.super.makerOf(contender));
    }

    protected final void paces(Pace ofQuick, Pace ofFull) {
        quick = ofQuick;
        full = ofFull;
    }

    /** See {@link #usualOverrun}. */
    protected final void overrunsBy(int millis) {
        overrun = Duration.ofMillis(millis);
    }

    protected final void matchup(Contender ours, Collection<? extends Contender> peers, String... methods) {
        matchups.add(new Matchup(
                ours.label(),
                Contender.labels(peers),
                Stream.of(methods).map(prefix::concat).toList()));
    }

    /** See {@link #floors}. */
    protected final void pays(String method, List<BenchmarkTraits.Cost> costs) {
        floors.put(prefix + method, costs);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String question() {
        return question;
    }

    @Override
    public final Map<String, String> contenders() {
        return contenders;
    }

    @Override
    public final List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public final List<Matchup> matchups() {
        return matchups;
    }

    @Override
    public final List<BenchmarkTraits.Cost> floors(String benchmark) {
        return floors.getOrDefault(benchmark, List.of());
    }

    @Override
    public final Pace pace(Profile profile) {
        return profile == Profile.QUICK ? quick : full;
    }

    /** With long work, a turn is lengthened until every worker can finish a good many operations in it. */
    @Override
    public Pace pace(Profile profile, ResultKey key) {
        double work = parameters.stream()
                .filter(Parameter::isWork)
                .flatMap(parameter -> Stream.ofNullable(key.params().get(parameter.name())))
                .mapToDouble(Work::nanosOf)
                .sum();
        Pace usual = pace(profile);
        if (work <= LONG_WORK_NANOS) {
            return usual;
        }
        double round = work * Math.ceilDiv(threads(key), requireNonNull(key.cores()));
        Duration turn = Duration.ofMillis((long) (Math.min(OPERATIONS_IN_A_TURN * round, LONGEST_TURN_NANOS) / 1e6));
        return turn.compareTo(usual.iterationTime()) > 0 ? Pace.adaptive(turn, turn, usual.iterations()) : usual;
    }

    @Override
    public final Duration usualOverrun(ResultKey key) {
        return overrun != null
                ? overrun
                : VIRTUAL.equals(key.params().get("kind")) ? Duration.ofSeconds(2) : Suite.super.usualOverrun(key);
    }

    @Override
    public final List<Workload> workloads(Profile profile, int cores) {
        return profile == Profile.QUICK
                ? table(cores).in(In.TOUR, In.QUICK)
                : table(cores).in(In.FULL);
    }

    @Override
    public final List<Workload> tour(int cores) {
        return table(cores).in(In.TOUR, In.TOUR_ONLY);
    }

    private CaseTable table(int cores) {
        var table = new CaseTable(prefix);
        cases(table, cores);
        return table;
    }
}
