package dev.contend.network.simulated;

import dev.contend.network.experiment.Counts;
import dev.contend.network.experiment.Ending;
import dev.contend.network.experiment.Experiment;
import dev.contend.network.experiment.Measures;
import dev.contend.network.experiment.Network;
import dev.contend.network.experiment.Run;
import dev.contend.network.experiment.Violation;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * Runs an experiment in virtual time, on the caller's thread. The same conditions give the same run. Handling a message
 * takes no time, and what is due at one tick happens in the order in which it was caused.
 */
public final class Simulator implements Network {
    /** The ticks in one unit of time, which is the usual one-way delay. */
    public static final long T = 1_000;

    public static final int MOST_NODES = (1 << Arrivals.ID_BITS) - 1;

    /** No time may be later, which leaves an entry of {@link Arrivals} room for its id. */
    public static final long END_OF_TIME = 1L << (Long.SIZE - 1 - Arrivals.ID_BITS);

    /** A few seconds' worth. */
    private static final long MOST_IDLE_MESSAGES = 20_000_000;

    final Links links;
    final Observer observer;
    final Counts sent = new Counts();
    long delivered;
    long notices;

    /** Messages, commands and timers that are yet to come. */
    long pending;

    private final Experiment experiment;
    private final Measures measures;
    private final Agenda agenda = new Agenda();
    private final Host[] hosts;
    private final SplittableRandom random;
    private final long slowestHop;
    private final List<Violation> violations = new ArrayList<>();
    /** Faults and scripted requests that are yet to come. */
    private int actionsToCome;

    private long sinceLastReport;

    private long lastActive;
    private boolean stopped;

    private Simulator(Experiment experiment, Conditions conditions, Measures measures, Observer observer) {
        this.experiment = experiment;
        this.measures = measures;
        this.observer = observer;
        random = new SplittableRandom(conditions.seed());
        links = new Links(conditions, random.split());
        slowestHop = conditions.slowestHop();
        hosts = new Host[experiment.nodes()];
        Arrays.setAll(hosts, index -> new Host(this, index + 1));
    }

    public static Run run(Experiment experiment, Conditions conditions) {
        return run(experiment, conditions, Measures.NONE, Observer.NONE);
    }

    /**
     * Runs the experiment to its end.
     *
     * @throws IllegalArgumentException before anything runs, if the conditions do not fit the experiment
     * @throws RunTooLongException if the run outlasts the clock, or idles through too many messages
     */
    public static Run run(Experiment experiment, Conditions conditions, Measures measures, Observer observer) {
        if (experiment.nodes() > MOST_NODES) {
            throw new IllegalArgumentException("The simulator takes at most " + MOST_NODES + " nodes");
        }
        conditions.checkFor(experiment.nodes());
        Simulator simulator = new Simulator(experiment, conditions, measures, observer);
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
        for (Host host : hosts) {
            if (!dead.get(host.id())) {
                host.boot(experiment.newNode(host), Node::start);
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

    private Ending proceed() {
        long patience = Ending.patience(hosts.length);
        Agenda.Handler handler = (item, route, detail) -> lastActive = happen(item, route, detail) ? now() : lastActive;
        try {
            while (!stopped) {
                if (pending == 0) {
                    experiment.quiet();
                }
                if (stopped || !agenda.next(handler)) {
                    break;
                }
                if (++sinceLastReport > patience && givesUp()) {
                    return Ending.NO_PROGRESS;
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
            violated(HANDLING, e.toString());
            return Ending.NODE_FAILED;
        }
        return stopped ? Ending.STOPPED : Ending.SILENT;
    }

    /** Nothing is stuck while a request or fault is to come: an idle token goes round until then. */
    private boolean givesUp() {
        if (actionsToCome > 0 && sinceLastReport > Ending.patience(hosts.length) + MOST_IDLE_MESSAGES) {
            throw new RunTooLongException(
                    "By " + now() / T + " T over " + MOST_IDLE_MESSAGES
                            + " messages have gone round in wait for the next request or fault.\nMake that earlier, or the delay longer.");
        }
        return actionsToCome == 0;
    }

    /** Returns false if it had been called off. */
    private boolean happen(Object item, long route, long detail) {
        if (item instanceof Occurrence occurrence) {
            return occurrence.happen();
        }
        pending--;
        int from = sender(route);
        int to = (int) route;
        if (isLocal(route)) {
            return host(to).takeLocal(from, (Message) item, detail);
        }
        if (!host(to).take(from, contents(item), detail) && item instanceof Host.Registered letter) {
            host(from).bounce(to, letter, detail);
        }
        return true;
    }

    private static int sender(long route) {
        return (int) (route >>> Integer.SIZE);
    }

    private static boolean isLocal(long route) {
        return sender(route) == Host.APPLICATION || sender(route) == (int) route;
    }

    private static Message contents(Object item) {
        return item instanceof Host.Registered letter ? letter.message() : (Message) item;
    }

    private void showInFlight(Object item, long route, long sent) {
        if (!isLocal(route)) {
            observer.message(sender(route), (int) route, contents(item), sent, now(), Observer.Fate.IN_FLIGHT);
        }
    }

    private Run end(Ending ending) {
        experiment.end(ending);
        boolean more = !observer.equals(Observer.NONE);
        while (more) {
            more = agenda.next(this::showInFlight);
        }
        return new Run(sent.addTo(new TreeMap<>()), delivered, notices, lastActive, ending, List.copyOf(violations));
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
            host(node).boot(experiment.newNode(host(node)), Node::recover);
            observer.recovered(node, now());
            experiment.recovered(node);
        }
    }

    private void noticeTheUnreachable() {
        for (Host host : hosts) {
            host.noticeTheUnreachable();
        }
    }

    int nodes() {
        return hosts.length;
    }

    Host host(int node) {
        return hosts[node - 1];
    }

    long timeFor(int hops) {
        return hops * slowestHop + 1;
    }

    void schedule(long delay, Occurrence occurrence) {
        agenda.add(now() + delay, occurrence, 0, 0);
    }

    /** {@code detail} is the time of sending, or for what stays within a host, the life that it is meant for. */
    void post(long due, Object item, int from, int to, long detail) {
        pending++;
        agenda.add(due, item, ((long) from << Integer.SIZE) | to, detail);
    }

    void reported(int node, Message event) {
        sinceLastReport = 0;
        observer.reported(node, event, now());
        experiment.reported(node, event);
    }

    @Override
    public long now() {
        return agenda.now();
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
        schedule(delay, new Occurrence() {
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
        measures.record(name, time);
    }

    @Override
    public void violated(String property, String details) {
        if (violations.size() < Run.MOST_VIOLATIONS) {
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
