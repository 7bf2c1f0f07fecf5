package dev.contend.parallel;

import static java.util.Objects.requireNonNull;

import dev.contend.channel.Channel;
import dev.contend.channel.ChannelClosedException;
import dev.contend.fiber.Routine;
import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stages that run as the members of one {@link Par}, each sending to the next through a bounded channel. So a slow stage
 * holds back those before it, a failure of any stage ends all, and none outlives the run.
 *
 * {@snippet :
 * Pipeline.of(paths).map(Files::readString).map(String::length).forEach(IO::println);
 * }
 *
 * <p>A pipeline is an immutable description, which {@link #forEach} and {@link #toList} run anew each time. Null is not
 * an element.
 *
 * @param <T> the type of what the last stage sends
 */
public final class Pipeline<T> {
    /** Lets a stage run in bursts, without holding many elements, which may be large. */
    private static final int DEFAULT_CAPACITY = 64;

    /** A first stage. Its channel is closed when it returns. */
    @FunctionalInterface
    public interface Source<T> {
        void run(Channel<T> out) throws Exception;
    }

    /**
     * A stage that sends any number of elements for each that it receives. Its output is closed when it returns. It may
     * return before its input has ended; each stage before it then ends, without failing, at its next send.
     */
    @FunctionalInterface
    public interface Stage<T, R> {
        void run(Channel<T> in, Channel<R> out) throws Exception;
    }

    /** What the last stage does with each element. */
    @FunctionalInterface
    public interface Sink<T> {
        void accept(T element) throws Exception;
    }

    private interface Wiring<T> {
        /** Adds all but the last of the stages of one run, in their order, and returns the last. */
        Source<T> addEarlierTo(List<Body> stages);
    }

    private final Wiring<T> wiring;
    private final int capacity;
    private final @Nullable Execution execution;

    private Pipeline(Wiring<T> wiring, int capacity, @Nullable Execution execution) {
        this.wiring = wiring;
        this.capacity = capacity;
        this.execution = execution;
    }

    /** Begins with a stage that sends these elements. */
    public static <T> Pipeline<T> of(Iterable<? extends T> elements) {
        requireNonNull(elements, "The elements are null");
        return from(out -> {
            for (T element : elements) {
                out.send(element);
            }
        });
    }

    /** Begins with this stage. */
    public static <T> Pipeline<T> from(Source<T> source) {
        requireNonNull(source, "The stage is null");
        return new Pipeline<>(_ -> source, DEFAULT_CAPACITY, null);
    }

    /** Chooses where all the stages run. Without it they run where the members of a {@link Par} would. */
    public Pipeline<T> on(Execution execution) {
        return new Pipeline<>(wiring, capacity, requireNonNull(execution, "The execution is null"));
    }

    /**
     * Sets the capacity of the channel at this point and of those that follow. It is 64 at first; 0 is a rendezvous.
     *
     * @throws IllegalArgumentException if the capacity is negative
     */
    public Pipeline<T> buffered(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("The capacity is negative: " + capacity);
        }
        return new Pipeline<>(wiring, capacity, execution);
    }

    /** Adds a stage that sends the function's result for each element. */
    public <R> Pipeline<R> map(Mapper<? super T, ? extends R> mapper) {
        requireNonNull(mapper, "The function is null");
        return stage((in, out) -> {
            for (T element : in) {
                out.send(mapper.apply(element));
            }
        });
    }

    /**
     * Like {@link #map(Mapper)}, with so many processes that call the function at once. The results keep the elements'
     * order.
     *
     * @throws IllegalArgumentException if there is no worker
     */
    public <R> Pipeline<R> map(int workers, Mapper<? super T, ? extends R> mapper) {
        requireNonNull(mapper, "The function is null");
        return stage(new OrderedWorkers<T, R>(requireWorkers(workers), capacity, mapper));
    }

    /** Adds a stage that sends on the elements that pass the test. */
    public Pipeline<T> filter(Mapper<? super T, Boolean> test) {
        requireNonNull(test, "The test is null");
        return stage((in, out) -> {
            for (T element : in) {
                if (test.apply(element)) {
                    out.send(element);
                }
            }
        });
    }

    /**
     * Adds so many copies of a stage, which share its input and its output. What they send is in no order, and the output
     * is closed when all have returned.
     *
     * @throws IllegalArgumentException if there is no worker
     */
    public <R> Pipeline<R> stage(int workers, Stage<T, R> stage) {
        requireWorkers(workers);
        requireNonNull(stage, "The stage is null");
        return stage((in, out) -> Par.replicate(workers, _ -> stage.run(in, out)));
    }

    private static int requireWorkers(int workers) {
        if (workers < 1) {
            throw new IllegalArgumentException("A stage needs at least one worker, not " + workers);
        }
        return workers;
    }

    /** Adds a stage. */
    public <R> Pipeline<R> stage(Stage<T, R> stage) {
        requireNonNull(stage, "The stage is null");
        Wiring<R> longer = stages -> {
            Channel<T> in = addTo(stages);
            return out -> {
                EarlyTermination.untilUnwanted(() -> stage.run(in, out));
                EarlyTermination.abandon(in);
            };
        };
        return new Pipeline<>(longer, capacity, execution);
    }

    /** Runs the pipeline, with a last stage that gives each element to the sink, and waits until all have ended. */
    public void forEach(Sink<? super T> sink) throws InterruptedException {
        requireNonNull(sink, "The function is null");
        var stages = new ArrayList<Body>();
        Channel<T> last = addTo(stages);
        stages.add(_ -> {
            for (T element = last.receiveOrNull(); element != null; element = last.receiveOrNull()) {
                sink.accept(element);
            }
        });
        if (execution == null) {
            Par.run(stages);
        } else {
            Par.run(execution, stages);
        }
    }

    /** Runs the pipeline and returns what its last stage sent, as an unmodifiable list. */
    public List<T> toList() throws InterruptedException {
        var elements = new ArrayList<T>();
        forEach(elements::add);
        return Collections.unmodifiableList(elements);
    }

    private Channel<T> addTo(List<Body> stages) {
        Source<T> last = wiring.addEarlierTo(stages);
        Channel<T> out = Channel.buffered(capacity);
        stages.add(_ -> {
            EarlyTermination.untilUnwanted(() -> last.run(out));
            // Not after a failure, which the next stage would take for the end of its input.
            out.close();
        });
        return out;
    }

    /** How a stage of a {@link Pipeline} tells the one before it that it wants no more. */
    private static final class EarlyTermination {
        /** Tells this closing from any other, which is a failure. */
        private static final class Unwanted extends Exception {
            private static final long serialVersionUID = 1;

            Unwanted() {
                super("The next stage has ended", null, false, false);
            }
        }

        private EarlyTermination() {}

        /** Has no effect if the sender has closed the channel. */
        static void abandon(Channel<?> in) {
            in.close(new Unwanted());
        }

        /** Runs a stage until it returns or finds its output abandoned. */
        static void untilUnwanted(Routine stage) throws Exception {
            try {
                stage.run();
            } catch (ChannelClosedException closed) {
                if (!(closed.getCause() instanceof Unwanted)) {
                    throw closed;
                }
            }
        }
    }
}
