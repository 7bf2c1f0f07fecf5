package dev.contend.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.simulation.search.ExhaustiveSearch;
import dev.contend.simulation.search.SearchResult;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Exhaustive searches, as the tests of the algorithms use them. */
public final class Searches {
    public static final NetworkConditions SOUND = NetworkConditions.seeded(1);

    private Searches() {}

    /** The property that the shortest counterexample breaks, after a check that its schedule replays it. Or else "none". */
    public static String broken(Supplier<? extends Experiment> experiments, NetworkConditions conditions) {
        ExhaustiveSearch search = ExhaustiveSearch.of(experiments, conditions);
        SearchResult result = search.run();
        assertThat(result.limit()).isEmpty();
        result.counterexample()
                .ifPresent(
                        found -> assertThat(search.after(found.schedule()).run().counterexample())
                                .contains(found));
        return result.counterexample()
                .map(found -> found.violation().property())
                .orElse("none");
    }

    public static Supplier<Experiment> requests(
            Algorithm algorithm, Function<Context, ? extends Node> factory, int nodes, Integer... askers) {
        return () -> new MutexExperiment(algorithm, factory, nodes, MutexLoad.Script.atAnyMoment(List.of(askers)), 1);
    }

    public static NetworkConditions crashing(int node) {
        return SOUND.with(new Fault.Crash(node, 1));
    }

    public static NetworkConditions recovering(int node) {
        return crashing(node).with(new Fault.Recovery(node, 2));
    }
}
