package dev.contend.simulation.mutex;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.Network;
import dev.contend.simulation.NodeIds;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Nodes enter one critical section under a {@link MutexLoad}, while a checker watches. */
public final class MutexExperiment implements Experiment {
    public static final String SAFETY = "one holder at a time";
    public static final String LIVENESS = "every request is granted";

    /** The measure of the time from a request to its entry. */
    public static final String WAIT = "wait";

    /** The measure of the time from an exit to the entry of a node that was waiting by then. */
    public static final String HAND_OVER = "handOver";

    private final Algorithm algorithm;
    private final Function<Context, ? extends Node> factory;
    private final int nodes;
    private final int requesters;
    private final MutexLoad load;
    private final double hold;
    private final boolean circulates;

    /** Each node's requests that have been made or are due, until it leaves. */
    private final int[] wishes;

    private long made;
    private long unfinished;

    /** The coordinator that a central mutex has elected, or 0. */
    private int elected;

    @SuppressWarnings("NullAway.Init") // Set by begin, which comes first.
    private Network network;

    @SuppressWarnings("NullAway.Init")
    private MutexChecker checker;

    /** A node stays inside for {@code hold} of the network's units. Bad arguments throw {@link IllegalArgumentException}. */
    public MutexExperiment(Algorithm algorithm, int nodes, MutexLoad load, double hold) {
        this(algorithm, algorithm::newNode, nodes, load, hold);
    }

    /** Runs a variant of the algorithm, whose nodes come from {@code factory}. */
    public MutexExperiment(
            Algorithm algorithm, Function<Context, ? extends Node> factory, int nodes, MutexLoad load, double hold) {
        require(MutexNode.class.isAssignableFrom(algorithm.nodeType()), algorithm.id() + " is not a mutex");
        NodeIds.requireEnough(algorithm, nodes);
        require(load.entries() > 0, "There must be at least one entry");
        require(hold >= 0, "The time inside must not be negative");
        if (load instanceof MutexLoad.Script script) {
            for (MutexLoad.Request request : script.requests()) {
                NodeIds.requireKnown(request.node(), nodes);
                require(request.time() >= 0, "The time of a request must not be negative");
            }
        }
        this.algorithm = algorithm;
        this.factory = factory;
        this.nodes = nodes;
        this.load = load;
        this.hold = hold;
        circulates = algorithm.circulates(nodes);
        requesters = algorithm.hasCoordinator() ? nodes - 1 : nodes;
        wishes = new int[nodes + 1];
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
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
        checker = new MutexChecker(running, nodes);
        switch (load) {
            case MutexLoad.Low _ -> wishAtRandom();
            case MutexLoad.High _ -> IntStream.rangeClosed(1, requesters).forEach(this::wishAtHighLoad);
            case MutexLoad.Script script -> script.requests().forEach(this::schedule);
        }
    }

    private void schedule(MutexLoad.Request request) {
        if (request.time() == 0) {
            wish(request.node());
        } else {
            network.after(span(request.time()), () -> wish(request.node()));
        }
    }

    private long span(double units) {
        return Math.round(units * network.unit());
    }

    private void wish(int node) {
        made++;
        if (network.isAlive(node)) {
            unfinished++;
            if (wishes[node]++ == 0) {
                network.tell(node, MutexNode.Command.REQUEST, 0);
            }
        } else {
            proceed();
        }
    }

    private void wishAtHighLoad(int node) {
        if (load instanceof MutexLoad.High && made < load.entries() && node <= requesters && network.isAlive(node)) {
            wish(node);
        }
    }

    private void wishAtRandom() {
        int first = network.random().nextInt(requesters);
        for (int i = 0; i < requesters; i++) {
            int node = (first + i) % requesters + 1;
            if (network.isAlive(node)) {
                wish(node);
                return;
            }
        }
    }

    @Override
    public void reported(int node, Message event) {
        if (event == MutexNode.Event.REQUESTED) {
            checker.requested(node);
        } else if (event == MutexNode.Event.ENTERED) {
            if (checker.entered(node)) {
                network.tell(node, MutexNode.Command.RELEASE, span(hold));
            }
        } else if (event == MutexNode.Event.LEFT) {
            checker.left(node);
            unfinished--;
            if (--wishes[node] > 0) {
                network.tell(node, MutexNode.Command.REQUEST, 0);
            }
            wishAtHighLoad(node);
            proceed();
        } else if (event instanceof ElectionNode.Leader(int leader)
                && (leader > elected || !network.isAlive(elected))) {
            elected = leader;
        }
    }

    /** A token that goes round is never quiet, so there the end of an entry is the cue. */
    private void proceed() {
        if (circulates) {
            quiet();
        }
    }

    @Override
    public void quiet() {
        if (unfinished > 0) {
            return;
        }
        if (made >= load.entries()) {
            network.stop();
        } else if (load instanceof MutexLoad.Low) {
            wishAtRandom();
        } else if (load instanceof MutexLoad.High) {
            IntStream.rangeClosed(1, requesters).forEach(this::wishAtHighLoad);
        }
    }

    @Override
    public void crashed(int node) {
        checker.crashed(node);
        unfinished -= wishes[node];
        wishes[node] = 0;
        proceed();
    }

    @Override
    public void recovered(int node) {
        wishAtHighLoad(node);
        proceed();
    }

    @Override
    public void end(EndReason ending) {
        checker.end(ending);
        // A script's requests come whatever the nodes do.
        if (ending == EndReason.NO_PROGRESS && unfinished == 0 && !(load instanceof MutexLoad.Script)) {
            network.violated(LIVENESS, "the run was given up before its last request: " + ending.reason());
        }
    }

    @Override
    public String unit() {
        return "entry";
    }

    @Override
    public long completed() {
        return checker.entries();
    }

    @Override
    public Optional<Formula> formula() {
        return MutexFormulas.of(algorithm, nodes, load);
    }

    /** Jain's index of the nodes' entries: 1 if all had as many. */
    public double fairness() {
        return checker.fairness(requesters);
    }

    /** The longest time for which somebody waited with nobody inside, as while a coordinator is replaced. */
    public long longestWithoutService() {
        return checker.longestUnserved();
    }

    @Override
    public Map<String, Object> findings() {
        Map<String, Object> findings = new LinkedHashMap<>();
        findings.put("entries", completed());
        findings.put("fairness", fairness());
        findings.put("longestWithoutService", (double) longestWithoutService() / network.unit());
        if (elected > 0) {
            findings.put("leader", elected);
        }
        return findings;
    }
}
