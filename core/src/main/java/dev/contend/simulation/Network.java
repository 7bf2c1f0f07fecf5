package dev.contend.simulation;

import dev.contend.protocol.Message;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What an experiment can do, during the calls that it gets. Times are ticks in the simulator, and otherwise nanoseconds. */
public interface Network {
    /** The property that a node violates by throwing. */
    String HANDLING = "every message is handled";

    /** The time since the start. */
    long now();

    /** The length of a workload's unit of time, which in the simulator is the usual one-way delay T. */
    long unit();

    /** Seeded, and apart from what decides the delays. */
    RandomGenerator random();

    /** Gives a node a command after a delay, and after the current call. It is not counted, and a crash drops it. */
    void tell(int node, Message command, long delay);

    /** Like {@link #tell}, for one more try at what has failed again and again. A search waits until all else is over. */
    default void tellAfterBackOff(int node, Message command, long delay) {
        tell(node, command, delay);
    }

    /** Writes a caption beside a node, if a diagram is drawn. */
    default void note(int node, Supplier<Message> caption) {}

    /** Runs an action of the experiment later. The network can be {@linkplain Experiment#quiet quiet} meanwhile. */
    void after(long delay, Runnable action);

    boolean isAlive(int node);

    /** Kills a node once the current call is over. */
    void crash(int node);

    /** Brings a dead node back once the current call is over. */
    void recover(int node);

    /** Records a duration, such as a wait, under a name. */
    void measure(String name, long time);

    void violated(String property, String details);

    /** Ends the run once the current call is over. */
    void stop();
}
