package dev.contend.simulation.search;

import dev.contend.protocol.Message;
import dev.contend.simulation.EndReason;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Network;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The workload and its checker under search, and their network. Its clock stands still, so that times tell no states apart. */
final class ExperimentParticipant extends Participant implements Network {
    /** A random time does not matter, since every time is tried. Any other random choice would leave cases out. */
    private static final RandomGenerator ONLY_TIMES = new RandomGenerator() {
        @Override
        public long nextLong() {
            throw new AlgorithmException("A workload that chooses at random cannot be searched: give it a script.");
        }

        @Override
        public double nextDouble(double least, double most) {
            return least;
        }
    };

    private final Experiment experiment;
    private final List<Runnable> actions = new ArrayList<>();
    private transient int alive;

    /** An application answers a node's report in its own time. */
    private transient boolean answering;

    ExperimentParticipant(MessageTable messages, Experiment experiment) {
        super(messages);
        this.experiment = experiment;
    }

    @Override
    void call(Stimulus stimulus) {
        alive = stimulus.alive();
        answering = stimulus.kind() == Stimulus.Kind.REPORTED;
        int before = actions.size();
        switch (stimulus.kind()) {
            case BEGIN -> experiment.begin(this);
            case REPORTED -> experiment.reported(stimulus.subject(), messages.get(stimulus.message()));
            case ACTION -> actions.remove(stimulus.subject()).run();
            case QUIET -> experiment.quiet();
            case CRASHED -> experiment.crashed(stimulus.subject());
            case RECOVERED -> experiment.recovered(stimulus.subject());
            case END_SILENT -> experiment.end(EndReason.SILENT);
            case END_STOPPED -> experiment.end(EndReason.STOPPED);
            case END_WITHOUT_PROGRESS -> experiment.end(EndReason.NO_PROGRESS);
            default -> throw new AssertionError(stimulus);
        }
        if (actions.size() != before) {
            record(Reaction.Kind.ACTIONS, actions.size());
        }
    }

    @Override
    public long now() {
        return 0;
    }

    @Override
    public long unit() {
        return Simulator.T;
    }

    @Override
    public RandomGenerator random() {
        return ONLY_TIMES;
    }

    @Override
    public void tell(int node, Message command, long delay) {
        record(delay == 0 && !answering ? Reaction.Kind.TELL_AT_ONCE : Reaction.Kind.TELL, node, command);
    }

    @Override
    public void tellAfterBackOff(int node, Message command, long delay) {
        record(Reaction.Kind.TELL_AFTER_BACK_OFF, node, command);
    }

    @Override
    public void after(long delay, Runnable action) {
        actions.add(action);
    }

    @Override
    public boolean isAlive(int node) {
        return (alive & (1 << node)) != 0;
    }

    @Override
    public void crash(int node) {
        record(Reaction.Kind.CRASH, node);
    }

    @Override
    public void recover(int node) {
        record(Reaction.Kind.RECOVER, node);
    }

    @Override
    public void measure(String name, long time) {}

    @Override
    public void stop() {
        record(Reaction.Kind.STOP, 0);
    }
}
