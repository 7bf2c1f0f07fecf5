package dev.contend.simulation;

import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.EventQueue.ScheduledEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Runs an experiment in virtual time, on the caller's thread. The same conditions give the same run. Handling a message
 * takes no time, and what is due at one tick happens in the order in which it was caused.
 */
public final class Simulator implements Network {
    /** The ticks in one unit of time, which is the usual one-way delay. */
    public static final long T = 1_000;

    public static final int MOST_NODES = (1 << FifoArrivalTimes.ID_BITS) - 1;

    /** No time may be later, which leaves an entry of {@link FifoArrivalTimes} room for its id. */
    public static final long END_OF_TIME = 1L << (Long.SIZE - 1 - FifoArrivalTimes.ID_BITS);

    /** How long the network takes to notice a dead node, as an unanswered heartbeat would. */
    public static final int HOPS_TO_NOTICE = 2;

    /** A few seconds' worth. */
    private static final long MOST_IDLE_MESSAGES = 20_000_000;

    final LinkModel links;
    final Observer observer;
    final MessageCounts sent = new MessageCounts();
    long delivered;
    long notices;

    /** Messages, commands and timers that are yet to come. */
    long pending;

    private final Experiment experiment;
    private final DurationSink durations;
    private final EventQueue eventQueue = new EventQueue();
    private final SimulatedNode[] hosts;
    private final SplittableRandom random;
    private final long slowestHop;
    private final List<Violation> violations = new ArrayList<>();
    /** Faults and scripted requests that are yet to come. */
    private int actionsToCome;

    private long sinceLastReport;

    private long lastActive;
    private boolean stopped;

    private Simulator(Experiment experiment, NetworkConditions conditions, DurationSink durations, Observer observer) {
        this.experiment = experiment;
        this.durations = durations;
        this.observer = observer;
        random = new SplittableRandom(conditions.seed());
        links = new LinkModel(conditions, random.split());
        slowestHop = conditions.slowestHop();
        hosts = new SimulatedNode[experiment.nodes()];
        Arrays.setAll(hosts, index -> new SimulatedNode(this, index + 1));
    }

    public static RunSummary run(Experiment experiment, NetworkConditions conditions) {
        return run(experiment, conditions, DurationSink.NONE, Observer.NONE);
    }

    /**
     * Runs the experiment to its end.
     *
     * @throws IllegalArgumentException before anything runs, if the conditions do not fit the experiment
     * @throws RunTooLongException if the run outlasts the clock, or idles through too many messages
     */
    public static RunSummary run(
            Experiment experiment, NetworkConditions conditions, DurationSink durations, Observer observer) {
        if (experiment.nodes() > MOST_NODES) {
            throw new IllegalArgumentException("The simulator takes at most " + MOST_NODES + " nodes");
        }
        conditions.checkFor(experiment.nodes());
        Simulator simulator = new Simulator(experiment, conditions, durations, observer);
        simulator.begin(conditions.faults());
        return simulator.end(simulator.proceed());
    }

    private void begin(List<Fault> faults) {
        BitSet dead = new BitSet();
        for (Fault fault : faults) {
            if (fault instanceof Fault.Crash crash && crash.time() < 0) {
                dead.set(crash.node());
                observer.crashed(crash.node(), Fault.FROM_THE_START);
            }
        }
        for (SimulatedNode host : hosts) {
            if (!dead.get(host.id())) {
                host.boot(experiment.newNode(host));
                host.start();
            }
        }
        for (Fault fault : faults) {
            after(Math.max(fault.time(), 0), () -> {
                switch (fault) {
                    case Fault.Crash crash -> kill(crash.node());
                    case Fault.Recovery recovery -> revive(recovery.node());
                    case Fault.Partition _ -> noticeTheUnreachable();
                }
            });
        }
        experiment.begin(this);
    }

    private EndReason proceed() {
        long patience = EndReason.patience(hosts.length);
        EventQueue.Handler handler =
                (item, route, detail) -> lastActive = happen(item, route, detail) ? now() : lastActive;
        try {
            while (!stopped) {
                if (pending == 0) {
                    experiment.quiet();
                }
                if (stopped || !eventQueue.next(handler)) {
                    break;
                }
                if (++sinceLastReport > patience && givesUp()) {
                    return EndReason.NO_PROGRESS;
                }
                if (lastActive > END_OF_TIME / 2) {
                    throw new RunTooLongException("The run outlasts the simulator's clock, which ends at "
                            + END_OF_TIME / 2 / T + " T.\nUse shorter times or a shorter workload.");
                }
            }
        } catch (RunTooLongException e) {
            throw e;
        } catch (RuntimeException e) {
            // Outside its assumptions an algorithm can reach a state that it rules out, and that is a result.
            lastActive = now();
            violated(HANDLING, e.toString());
            return EndReason.NODE_FAILED;
        }
        return stopped ? EndReason.STOPPED : EndReason.SILENT;
    }

    /** Nothing is stuck while a request or fault is to come: an idle token goes round until then. */
    private boolean givesUp() {
        if (actionsToCome > 0 && sinceLastReport > EndReason.patience(hosts.length) + MOST_IDLE_MESSAGES) {
            throw new RunTooLongException(
                    "By " + now() / T + " T over " + MOST_IDLE_MESSAGES
                            + " messages have gone round in wait for the next request or fault.\nMake that earlier, or the delay longer.");
        }
        return actionsToCome == 0;
    }

    /** Returns false if it had been called off. */
    private boolean happen(Object item, long route, long detail) {
        if (item instanceof ScheduledEvent scheduledEvent) {
            return scheduledEvent.happen();
        }
        pending--;
        int from = sender(route);
        int to = (int) route;
        if (isLocal(route)) {
            return host(to).takeLocal(from, (Message) item, detail);
        }
        if (!host(to).take(from, contents(item), detail) && item instanceof SimulatedNode.Registered letter) {
            host(from).bounce(to, letter, detail);
        }
        return true;
    }

    private static int sender(long route) {
        return (int) (route >>> Integer.SIZE);
    }

    private static boolean isLocal(long route) {
        return sender(route) == SimulatedNode.APPLICATION || sender(route) == (int) route;
    }

    private static Message contents(Object item) {
        return item instanceof SimulatedNode.Registered letter ? letter.message() : (Message) item;
    }

    private void showInFlight(Object item, long route, long sent) {
        if (!isLocal(route)) {
            observer.message(sender(route), (int) route, contents(item), sent, now(), Observer.Fate.IN_FLIGHT);
        }
    }

    private RunSummary end(EndReason ending) {
        experiment.end(ending);
        boolean more = !observer.equals(Observer.NONE);
        while (more) {
            more = eventQueue.next(this::showInFlight);
        }
        return new RunSummary(
                sent.addTo(new TreeMap<>()), delivered, notices, lastActive, ending, List.copyOf(violations));
    }

    private void kill(int node) {
        if (isAlive(node)) {
            host(node).crash();
            observer.crashed(node, now());
            experiment.crashed(node);
            noticeTheUnreachable();
        }
    }

    private void revive(int node) {
        if (!isAlive(node)) {
            Node fresh = experiment.newNode(host(node));
            host(node).boot(fresh);
            observer.recovered(node, now());
            experiment.recovered(node);
            // At once, since a message may be due at this very tick.
            fresh.recover();
        }
    }

    private void noticeTheUnreachable() {
        for (SimulatedNode host : hosts) {
            host.noticeTheUnreachable();
        }
    }

    int nodes() {
        return hosts.length;
    }

    SimulatedNode host(int node) {
        return hosts[node - 1];
    }

    long timeFor(int hops) {
        return hops * slowestHop + 1;
    }

    void schedule(long delay, ScheduledEvent scheduledEvent) {
        eventQueue.add(now() + delay, scheduledEvent, 0, 0);
    }

    /** {@code detail} is the time of sending, or for what stays within a host, the life that it is meant for. */
    void post(long due, Object item, int from, int to, long detail) {
        pending++;
        eventQueue.add(due, item, ((long) from << Integer.SIZE) | to, detail);
    }

    void reported(int node, Message event) {
        sinceLastReport = 0;
        observer.reported(node, event, now());
        experiment.reported(node, event);
    }

    @Override
    public long now() {
        return eventQueue.now();
    }

    @Override
    public long unit() {
        return T;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void tell(int node, Message command, long delay) {
        host(node).tell(command, delay);
    }

    @Override
    public void after(long delay, Runnable action) {
        actionsToCome++;
        schedule(delay, new ScheduledEvent() {
            @Override
            boolean happen() {
                actionsToCome--;
                sinceLastReport = 0;
                action.run();
                return true;
            }
        });
    }

    @Override
    public void note(int node, Supplier<Message> caption) {
        if (!observer.equals(Observer.NONE)) {
            observer.noted(node, caption.get(), now());
        }
    }

    @Override
    public boolean isAlive(int node) {
        return host(node).isAlive();
    }

    @Override
    public void crash(int node) {
        after(0, () -> kill(node));
    }

    @Override
    public void recover(int node) {
        after(0, () -> revive(node));
    }

    @Override
    public void measure(String name, long time) {
        durations.record(name, time);
    }

    @Override
    public void violated(String property, String details) {
        if (violations.size() < RunSummary.MOST_VIOLATIONS) {
            Violation violation = new Violation(property, now(), details);
            violations.add(violation);
            observer.violated(violation);
        }
    }

    @Override
    public void stop() {
        stopped = true;
    }
}
