package dev.contend.network;

import dev.contend.channel.Channel;
import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Network;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import dev.contend.sync.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs an experiment in real time. Each node is a process with a mailbox, and one more process keeps the time. Links are
 * FIFO and lose nothing. This object's monitor is held during each call of the experiment.
 *
 * <p>No delay is bounded on threads, and yet a timeout must mean that no answer is coming. So one fires only when its
 * time has passed and no message is in flight, and timeouts take the order that they would have if messages took no time.
 * A slow machine then changes the times, and not who times out.
 */
public final class ThreadedNetwork implements Network {
    /** The nanoseconds in one unit of time, and in each hop of a timer. */
    public static final long UNIT = 100_000;

    /** Timeouts are slow, so each uses up as much patience as this many messages. */
    private static final int MESSAGES_PER_TIMEOUT = 100;

    private final Experiment experiment;
    private final DurationSink durations;
    private final SplittableRandom random;
    private final ThreadedNode[] hosts;
    private final long patience;
    private final long began = System.nanoTime();

    private final AtomicInteger startedHosts = new AtomicInteger();
    private final Event allStarted = Event.oneShot();

    /** Wakes the timer thread to look again. */
    private final Channel<Boolean> signal = Channel.buffered(1);

    /** Calls that are in a mailbox or being made. Once it is zero, only the timer thread can raise it. */
    private final AtomicLong inFlight = new AtomicLong();

    private final AtomicLong sinceLastReport = new AtomicLong();
    private volatile @Nullable EndReason ending;

    private final TimerQueue actions = new TimerQueue();
    private final TimerQueue timeouts = new TimerQueue();
    private final List<Violation> violations = new ArrayList<>();

    /** The rank of the last timeout: a clock that stands still while messages travel. */
    private long hopsPassed;

    private int delayedCommands;

    /** Crashes and other actions without a delay, which a later command must not overtake. */
    private int immediateActions;

    private boolean stirredSinceQuiet = true;
    private long notices;

    private ThreadedNetwork(Experiment experiment, long seed, DurationSink durations) {
        this.experiment = experiment;
        this.durations = durations;
        random = new SplittableRandom(seed);
        hosts = new ThreadedNode[experiment.nodes()];
        patience = EndReason.patience(hosts.length);
        Arrays.setAll(hosts, index -> new ThreadedNode(this, index + 1));
    }

    /** Returns once every process has ended, also when it throws. The seed decides the workload, but not the schedule. */
    public static RunSummary run(Experiment experiment, Execution execution, long seed, DurationSink durations)
            throws InterruptedException {
        ThreadedNetwork network = new ThreadedNetwork(experiment, seed, durations);
        network.begin();
        List<Body> processes = new ArrayList<>();
        processes.add(_ -> network.keepTime());
        for (ThreadedNode host : network.hosts) {
            processes.add(_ -> {
                network.awaitAllHosts();
                host.mailbox.serve();
            });
        }
        Par.run(execution, processes);
        return network.end();
    }

    /** No process runs yet, so the first commands are in the mailboxes before any message. */
    private void begin() {
        for (ThreadedNode host : hosts) {
            host.boot(experiment.newNode(host), Node::start);
        }
        experiment.begin(this);
        while (immediateActions > 0 && ending == null) {
            attempt(actions.take().action());
        }
    }

    /** The scheduler prefers a thread that was woken to a new one, so the first nodes could finish the run alone. */
    private void awaitAllHosts() throws InterruptedException {
        if (startedHosts.incrementAndGet() == hosts.length) {
            allStarted.set();
        }
        allStarted.await();
    }

    private void keepTime() throws InterruptedException {
        try {
            while (ending == null) {
                Runnable step = nextStep();
                if (step != null) {
                    attempt(step);
                } else {
                    awaitSignal();
                }
            }
        } finally {
            endAs(EndReason.STOPPED);
            for (ThreadedNode host : hosts) {
                host.mailbox.finish();
            }
        }
    }

    /** Null if there is nothing to do yet. The step runs outside the monitor, since a crash takes a host's first. */
    private synchronized @Nullable Runnable nextStep() {
        boolean idle = inFlight.get() == 0;
        if (idle && timeouts.isEmpty() && delayedCommands == 0) {
            if (stirredSinceQuiet) {
                stirredSinceQuiet = false;
                return this::quiet;
            }
            if (actions.isEmpty()) {
                return () -> endAs(EndReason.SILENT);
            }
        }
        if (actions.nextDue() <= now()) {
            stirredSinceQuiet = true;
            spendPatience(1);
            return actions.take().action();
        }
        if (idle && timeouts.nextDue() <= now()) {
            TimerQueue.Entry timeout = timeouts.take();
            hopsPassed = timeout.rank();
            spendPatience(MESSAGES_PER_TIMEOUT);
            return timeout.action();
        }
        return null;
    }

    private synchronized void quiet() {
        experiment.quiet();
    }

    private void awaitSignal() throws InterruptedException {
        long due = nextDue();
        if (due == TimerQueue.NEVER) {
            signal.receive();
        } else {
            signal.tryReceive(Duration.ofNanos(due - now()));
        }
    }

    private synchronized long nextDue() {
        return Math.min(actions.nextDue(), inFlight.get() == 0 ? timeouts.nextDue() : TimerQueue.NEVER);
    }

    private synchronized RunSummary end() {
        long time = now();
        EndReason how = Objects.requireNonNull(ending);
        experiment.end(how);
        SortedMap<String, Long> sent = new TreeMap<>();
        long delivered = 0;
        for (ThreadedNode host : hosts) {
            delivered += host.addCounts(sent);
        }
        return new RunSummary(sent, delivered, notices, time, how, List.copyOf(violations));
    }

    private synchronized void endAs(EndReason reason) {
        if (ending == null) {
            ending = reason;
            signal.trySend(true);
        }
    }

    /** Makes a call unless the run is over. As in the simulator, a failure is a result. */
    void attempt(Runnable call) {
        try {
            if (ending == null) {
                call.run();
            }
        } catch (RuntimeException e) {
            violated(HANDLING, e.toString());
            endAs(EndReason.NODE_FAILED);
        }
    }

    void posted() {
        inFlight.incrementAndGet();
    }

    void handled() {
        spendPatience(1);
        if (inFlight.decrementAndGet() == 0) {
            signal.trySend(true);
        }
    }

    private void spendPatience(int messages) {
        if (sinceLastReport.addAndGet(messages) > patience) {
            endAs(EndReason.NO_PROGRESS);
        }
    }

    /** Needs no signal, since it is called from a call in flight or by the timer thread. */
    synchronized TimerQueue.Entry setTimeout(int hops, Runnable action) {
        return timeouts.add(hopsPassed + hops, now() + hops * UNIT, action);
    }

    synchronized void cancelTimeout(TimerQueue.Entry timeout) {
        timeouts.remove(timeout);
    }

    /** A notice waits like a timeout, so all that the dead node sent arrives before it. */
    synchronized void notice(int hops, Runnable action) {
        notices++;
        setTimeout(hops, action);
    }

    synchronized void reported(int node, Message event) {
        sinceLastReport.set(0);
        experiment.reported(node, event);
    }

    int nodes() {
        return hosts.length;
    }

    ThreadedNode host(int node) {
        return hosts[node - 1];
    }

    @Override
    public long now() {
        return System.nanoTime() - began;
    }

    @Override
    public long unit() {
        return UNIT;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void tell(int node, Message command, long delay) {
        Runnable posting = host(node).call(addressee -> addressee.command(command));
        stirredSinceQuiet = true;
        if (delay == 0 && immediateActions == 0) {
            posting.run();
        } else {
            delayedCommands++;
            after(delay, () -> {
                delayedCommands--;
                posting.run();
            });
        }
    }

    @Override
    public void after(long delay, Runnable action) {
        schedule(delay, () -> {
            synchronized (this) {
                action.run();
            }
        });
    }

    private void schedule(long delay, Runnable action) {
        int immediate = delay == 0 ? 1 : 0;
        immediateActions += immediate;
        long due = now() + delay;
        // Ranked by the clock, a crash could fall behind a delayed command that the same slow call gave first.
        actions.add(delay == 0 ? 0 : due, due, () -> {
            action.run();
            synchronized (this) {
                immediateActions -= immediate;
            }
        });
        signal.trySend(true);
    }

    @Override
    public boolean isAlive(int node) {
        return host(node).isAlive();
    }

    @Override
    public void crash(int node) {
        betweenCallsOf(node, host -> {
            if (host.isAlive()) {
                host.crash();
                experiment.crashed(node);
            }
        });
    }

    @Override
    public void recover(int node) {
        betweenCallsOf(node, host -> {
            if (!host.isAlive()) {
                host.boot(experiment.newNode(host), Node::recover);
                experiment.recovered(node);
            }
        });
    }

    private void betweenCallsOf(int node, Consumer<ThreadedNode> change) {
        ThreadedNode host = host(node);
        schedule(0, () -> {
            synchronized (host) {
                synchronized (this) {
                    change.accept(host);
                }
            }
            for (ThreadedNode watcher : hosts) {
                watcher.noticeTheDead();
            }
        });
    }

    @Override
    public void measure(String name, long time) {
        durations.record(name, time);
    }

    @Override
    public synchronized void violated(String property, String details) {
        if (violations.size() < RunSummary.MOST_VIOLATIONS) {
            violations.add(new Violation(property, now(), details));
        }
    }

    @Override
    public void stop() {
        endAs(EndReason.STOPPED);
    }
}
