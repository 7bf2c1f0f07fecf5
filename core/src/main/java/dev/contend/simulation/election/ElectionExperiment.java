package dev.contend.simulation.election;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.Network;
import dev.contend.simulation.NodeIds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Nodes elect a leader, while a checker watches. Bad arguments throw {@link IllegalArgumentException}. */
public final class ElectionExperiment implements Experiment {
    public static final String SAFETY = "one agreed leader";
    public static final String LIVENESS = "every live node learns the leader";

    /** The measure of the time from a start, a leader's crash or a recovery until all live nodes name the highest. */
    public static final String TIME_TO_LEADER = "timeToLeader";

    /** Where messages are lost, elections can follow each other for ever. This many for each node count as that. */
    private static final int MOST_ATTEMPTS = 200;

    private static final long ONCE = 0;

    private final Algorithm algorithm;
    private final Function<Context, ? extends Node> factory;
    private final int nodes;
    private final List<Integer> starters;
    private final long repeats;
    private Optional<Formula> formula = Optional.empty();
    private long started;

    /** Not part of a search's states, in which elections without end are a cycle. */
    private transient long attempts;

    @SuppressWarnings("NullAway.Init") // Set by begin, which comes first.
    private Network network;

    @SuppressWarnings("NullAway.Init")
    private ElectionChecker checker;

    private ElectionExperiment(
            Algorithm algorithm,
            Function<Context, ? extends Node> factory,
            int nodes,
            List<Integer> starters,
            long repeats) {
        if (!ElectionNode.class.isAssignableFrom(algorithm.nodeType())) {
            throw new IllegalArgumentException(algorithm.id() + " is not an election");
        }
        NodeIds.requireEnough(algorithm, nodes);
        if (starters.isEmpty()) {
            throw new IllegalArgumentException("Some node must start the election");
        }
        starters.forEach(starter -> NodeIds.requireKnown(starter, nodes));
        this.algorithm = algorithm;
        this.factory = factory;
        this.nodes = nodes;
        this.starters = starters.stream().distinct().toList();
        this.repeats = repeats;
    }

    /**
     * One election, and any that the network's faults cause later. If all who knew of it die, the lowest live node
     * starts it again. If every starter is dead from the start, {@link #begin} throws.
     */
    public static ElectionExperiment once(Algorithm algorithm, int nodes, List<Integer> starters) {
        return once(algorithm, algorithm::newNode, nodes, starters);
    }

    /** Runs a variant of the algorithm, whose nodes come from {@code factory}. */
    public static ElectionExperiment once(
            Algorithm algorithm, Function<Context, ? extends Node> factory, int nodes, List<Integer> starters) {
        return new ElectionExperiment(algorithm, factory, nodes, starters, ONCE);
    }

    /** Node 1 starts an election whenever the last is over. Node N is killed first, if the algorithm tolerates that. */
    public static ElectionExperiment repeated(Algorithm algorithm, int nodes, long elections) {
        if (elections < 1) {
            throw new IllegalArgumentException("There must be at least one election");
        }
        ElectionExperiment experiment =
                new ElectionExperiment(algorithm, algorithm::newNode, nodes, List.of(1), elections);
        List<Integer> dead = algorithm.toleratesCrashes() ? List.of(nodes) : List.of();
        experiment.formula = ElectionFormulas.of(algorithm, nodes, experiment.starters, dead);
        return experiment;
    }

    @Override
    public int nodes() {
        return nodes;
    }

    @Override
    public Node newNode(Context context) {
        return factory.apply(context);
    }

    @Override
    public void begin(Network running) {
        network = running;
        checker = new ElectionChecker(running, nodes);
        List<Integer> live = starters.stream().filter(running::isAlive).toList();
        if (live.isEmpty()) {
            throw new IllegalArgumentException(
                    "Node " + starters.getFirst() + " is dead from the start, so another must start the election");
        }
        if (repeats == ONCE) {
            List<Integer> dead = IntStream.rangeClosed(1, nodes)
                    .filter(node -> !running.isAlive(node))
                    .boxed()
                    .toList();
            formula = ElectionFormulas.of(algorithm, nodes, live, dead);
            live.forEach(this::start);
        } else if (algorithm.toleratesCrashes() && running.isAlive(nodes)) {
            running.crash(nodes);
        } else {
            startLowest();
        }
    }

    private void start(int node) {
        started++;
        attempts = 0;
        checker.electing(node);
        network.tell(node, ElectionNode.Command.START, 0);
    }

    private void startLowest() {
        IntStream.rangeClosed(1, nodes).filter(network::isAlive).findFirst().ifPresent(this::start);
    }

    @Override
    public void reported(int node, Message event) {
        if (event instanceof ElectionNode.Leader(int leader)) {
            checker.accepted(node, leader);
        } else if (event == ElectionNode.Event.ELECTING) {
            checker.electing(node);
            if (++attempts > (long) MOST_ATTEMPTS * nodes) {
                checker.judge("one election followed another, and none brought agreement");
                network.stop();
            }
        }
    }

    @Override
    public void quiet() {
        if (started == 0) {
            return;
        }
        if (checker.isForgotten()) {
            startLowest();
            return;
        }
        checker.judge(EndReason.SILENT.reason());
        if (repeats != ONCE) {
            if (checker.isAgreed() && completed() < repeats) {
                startLowest();
            } else {
                network.stop();
            }
        }
    }

    @Override
    public void crashed(int node) {
        checker.crashed(node);
        if (started == 0) {
            startLowest();
        } else {
            upset();
        }
    }

    @Override
    public void recovered(int node) {
        checker.recovered(node);
        upset();
    }

    private void upset() {
        attempts = 0;
        formula = Optional.empty();
    }

    @Override
    public void end(EndReason ending) {
        checker.judge(ending.reason());
    }

    @Override
    public String unit() {
        return "election";
    }

    /** The times that the network fell quiet with a newly agreed leader. Elections that overlap count as one. */
    @Override
    public long completed() {
        return checker.elections();
    }

    /** Counts messages sent. For a single election it depends on who was dead, so it is known only after the run. */
    @Override
    public Optional<Formula> formula() {
        return formula;
    }

    /** Unless the live nodes name just one leader, {@code leaders} lists those named, and {@code leader} is the highest. */
    @Override
    public Map<String, Object> findings() {
        Map<String, Object> findings = new LinkedHashMap<>();
        List<Integer> leaders = checker.leaders();
        if (!leaders.isEmpty()) {
            findings.put("leader", leaders.getLast());
        }
        if (leaders.size() != 1) {
            findings.put("leaders", leaders);
        }
        findings.put("elections", completed());
        return findings;
    }
}
