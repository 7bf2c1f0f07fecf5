package dev.contend.simulation.user;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumes;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.CentralMutex;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.protocol.mutex.SchedulingPolicy;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.RunTooLongException;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.simulation.search.AlgorithmException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A class of your own as an {@link Algorithm}, which runs wherever the built-in ones do. It is one of:
 *
 * <ul>
 *   <li>a {@link MutexNode} or an {@link ElectionNode}, with a public constructor that takes the {@link Context};
 *   <li>a {@link SchedulingPolicy}, with one that takes nothing, for the coordinator of the central mutex.
 * </ul>
 */
public final class UserAlgorithm implements Algorithm {
    // A search reaches this through an experiment. The class says all about it.
    private final Class<?> type;
    private final transient Constructor<?> constructor;
    private final transient Map<Integer, Boolean> circulatesByNodes = new ConcurrentHashMap<>();

    private UserAlgorithm(Class<?> type, Constructor<?> constructor) {
        this.type = type;
        this.constructor = constructor;
    }

    /** Throws {@link IllegalArgumentException} if the class is none of those. */
    public static UserAlgorithm of(Class<?> type) {
        boolean policy = SchedulingPolicy.class.isAssignableFrom(type);
        if (!policy && !MutexNode.class.isAssignableFrom(type) && !ElectionNode.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(type.getName() + " must extend " + MutexNode.class.getName() + " or "
                    + ElectionNode.class.getName() + ", or implement " + SchedulingPolicy.class.getName());
        }
        Constructor<?> constructor = Stream.of(type.getConstructors())
                .filter(each -> List.of(each.getParameterTypes()).equals(policy ? List.of() : List.of(Context.class)))
                .filter(_ -> !Modifier.isAbstract(type.getModifiers()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type.getName()
                        + " must be a concrete class, static if it is nested, with a public constructor that takes "
                        + (policy ? "nothing" : "the Context")));
        if (!constructor.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName() + " is hidden in its module. Add 'opens "
                    + type.getPackageName() + ";' to its module-info.java");
        }
        return new UserAlgorithm(type, constructor);
    }

    /** The class that was given. */
    public Class<?> type() {
        return type;
    }

    @Override
    public String name() {
        return type.getName();
    }

    @Override
    public String id() {
        return name();
    }

    @Override
    public String description() {
        return hasCoordinator() ? "central, with your own policy" : "your own algorithm";
    }

    @Override
    public Class<? extends Node> nodeType() {
        return hasCoordinator() ? MutexAlgorithm.CENTRAL.nodeType() : type.asSubclass(Node.class);
    }

    @Override
    public Node newNode(Context context) {
        return NodeWatchdog.guard(
                context.id(),
                () -> hasCoordinator() ? CentralMutex.granting(this::newQueue).apply(context) : (Node) create(context));
    }

    /**
     * The nodes of a central mutex that replaces a dead coordinator. Its policy, its election or both may be your own.
     *
     * @throws IllegalArgumentException unless the first has a coordinator, and the second is an election that allows for crashes
     */
    public static Function<Context, Node> electing(Algorithm central, Algorithm election) {
        if (!central.hasCoordinator()) {
            throw new IllegalArgumentException(central.id() + " needs no election: only central has a coordinator");
        }
        if (!ElectionNode.class.isAssignableFrom(election.nodeType())) {
            throw new IllegalArgumentException(election.id() + " is not an election");
        }
        Supplier<Queue<Integer>> policy = central instanceof UserAlgorithm own ? own::newQueue : ArrayDeque::new;
        Function<Context, MutexNode> nodes = CentralMutex.electing(
                election,
                context -> (ElectionNode)
                        (election instanceof UserAlgorithm own ? own.create(context) : election.newNode(context)),
                policy);
        return central instanceof UserAlgorithm || election instanceof UserAlgorithm
                ? context -> NodeWatchdog.guard(context.id(), () -> nodes.apply(context))
                : nodes::apply;
    }

    private Queue<Integer> newQueue() {
        return CentralMutex.queueOf((SchedulingPolicy) create());
    }

    private Object create(Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new AlgorithmException(
                    "Making a " + name() + " threw " + cause + GuardedNode.placeOf(cause.getStackTrace()) + ".", cause);
        }
    }

    @Override
    public Set<Assumption> assumptions() {
        if (hasCoordinator()) {
            return MutexAlgorithm.CENTRAL.assumptions();
        }
        Assumes declared = type.getAnnotation(Assumes.class);
        return Set.copyOf(List.of(declared == null ? Assumption.values() : declared.value()));
    }

    @Override
    public boolean hasCoordinator() {
        return SchedulingPolicy.class.isAssignableFrom(type);
    }

    /** Found by a trial with one entry, so that no class has to say it. */
    @Override
    public boolean circulates(int nodes) {
        return MutexNode.class.isAssignableFrom(type) && circulatesByNodes.computeIfAbsent(nodes, this::staysBusy);
    }

    private boolean staysBusy(int nodes) {
        // As a variant of an algorithm that falls quiet.
        var trial = new MutexExperiment(MutexAlgorithm.RAYMOND, this::newNode, nodes, new MutexLoad.Low(1), 1);
        try {
            return Simulator.run(trial, NetworkConditions.seeded(1)).ending() == EndReason.NO_PROGRESS;
        } catch (RunTooLongException _) {
            return true;
        }
    }
}
