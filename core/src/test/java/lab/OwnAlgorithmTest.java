package lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.network.Cluster;
import dev.contend.process.Par;
import dev.contend.protocol.Assumes;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.protocol.mutex.SchedulingPolicy;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.search.AlgorithmException;
import dev.contend.simulation.user.AlgorithmCheck;
import dev.contend.testing.Searches;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outside Contend's packages, as a user's code is. */
@Timeout(60)
@SuppressWarnings("exports") // The tests are patched into the module.
public class OwnAlgorithmTest {
    private record Token(List<Integer> visited) implements Message {}

    /** Its token never rests, and it does not say so. */
    public static class Circling extends MutexNode {
        private boolean wanting;

        public Circling(Context context) {
            super(context);
        }

        @Override
        public void start() {
            if (context.id() == 1) {
                release();
            }
        }

        @Override
        protected void request() {
            wanting = true;
        }

        @Override
        protected void release() {
            context.send(context.id() % context.nodes() + 1, new Token(new ArrayList<>()));
        }

        @Override
        public void receive(int from, Message token) {
            if (wanting) {
                wanting = false;
                enter();
            } else {
                release();
            }
        }
    }

    public static class Impatient extends Circling {
        public Impatient(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            enter();
        }
    }

    public static class Throwing extends Circling {
        public Throwing(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            throw new AssertionError("not yet");
        }
    }

    public static class Sleeping extends Circling {
        public Sleeping(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            throw new CancellationException();
        }
    }

    public static class Spinning extends Circling {
        public Spinning(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            while (!Thread.currentThread().isInterrupted()) {
                Thread.onSpinWait();
            }
            throw new CancellationException();
        }
    }

    public static class Dicing extends Circling {
        public Dicing(Context context) {
            super(context);
        }

        @Override
        protected void release() {
            context.send(context.id() % context.nodes() + 1, new Token(List.of(new Random().nextInt())));
        }
    }

    public static class Sharing extends Circling {
        private static final Set<Integer> ASKED = new HashSet<>();

        public Sharing(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            ASKED.add(ASKED.size());
            super.request();
        }
    }

    public static class Scribbling extends Circling {
        public Scribbling(Context context) {
            super(context);
        }

        @Override
        public void receive(int from, Message token) {
            ((Token) token).visited().add(context.id());
            super.receive(from, token);
        }
    }

    /** Asks when its timer has run out. */
    @Assumes(Assumption.NO_LOSS)
    public static class Delaying extends Circling {
        public Delaying(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            context.setTimer(1);
        }

        @Override
        public void timeout() {
            super.request();
        }
    }

    /** Passes the token on only after an entry of its own, which is enough as long as everybody asks. */
    public static class Hoarding extends Circling {
        private boolean holding;
        private boolean asked;

        public Hoarding(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            asked = true;
            if (holding) {
                enter();
            }
        }

        @Override
        protected void release() {
            holding = false;
            asked = false;
            super.release();
        }

        @Override
        public void receive(int from, Message token) {
            holding = true;
            if (asked) {
                enter();
            }
        }
    }

    public static class Aliasing extends Circling {
        private final List<Integer> own = new ArrayList<>();

        public Aliasing(Context context) {
            super(context);
        }

        @Override
        protected void request() {
            own.add(0);
            super.request();
        }

        @Override
        protected void release() {
            context.send(context.id() % context.nodes() + 1, new Token(own));
        }
    }

    public static class Doubling extends Circling {
        public Doubling(Context context) {
            super(context);
            if (context.id() == 2) {
                context.send(1, new Token(List.of()));
            }
        }
    }

    public static class HighestFirst implements SchedulingPolicy {
        @Override
        public int choose(List<Integer> waiting) {
            return Collections.max(waiting);
        }
    }

    public static class AlwaysOne implements SchedulingPolicy {
        @Override
        public int choose(List<Integer> waiting) {
            return 1;
        }
    }

    /** Right only while the highest node lives. */
    public static class Decreeing extends ElectionNode {
        private record Decree() implements Message {}

        public Decreeing(Context context) {
            super(context);
        }

        @Override
        protected void elect() {
            context.broadcast(new Decree());
            accept(context.nodes());
        }

        @Override
        public void receive(int from, Message decree) {
            accept(context.nodes());
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Circling.class, Delaying.class, HighestFirst.class, Decreeing.class})
    void aSoundClassPassesBothChecks(Class<?> type) {
        assertThat(AlgorithmCheck.of(type).exhaustively()).isGreaterThan(5);
        AlgorithmCheck.of(type).nodes(5).requestsEach(3).withSeeds(50);
    }

    private static void bothFail(AlgorithmCheck check, Class<? extends Throwable> with, String... words) {
        assertThatThrownBy(check::exhaustively).isInstanceOf(with).hasMessageContainingAll(words);
        assertThatThrownBy(() -> check.withSeeds(50)).isInstanceOf(with).hasMessageContainingAll(words);
    }

    @Test
    void aWrongClassFailsBothWithTheCause() {
        bothFail(AlgorithmCheck.of(Hoarding.class), AssertionError.class, MutexExperiment.LIVENESS);
        bothFail(AlgorithmCheck.of(Doubling.class), AssertionError.class, MutexExperiment.SAFETY);
        bothFail(AlgorithmCheck.of(Impatient.class), AssertionError.class, MutexExperiment.SAFETY);
        bothFail(
                AlgorithmCheck.of(Throwing.class),
                AssertionError.class,
                "not yet in request()",
                "OwnAlgorithmTest.java:");
        bothFail(
                AlgorithmCheck.of(AlwaysOne.class),
                AssertionError.class,
                "the policy chose node 1, but those that wait are [2]");
        bothFail(
                AlgorithmCheck.of(Decreeing.class).under(Searches.crashing(3)),
                AssertionError.class,
                "the highest live node is 2");
    }

    @Test
    void aClassThatBreaksTheRulesIsToldWhich() {
        bothFail(
                AlgorithmCheck.of(Sleeping.class),
                AlgorithmException.class,
                "blocks, at lab.OwnAlgorithmTest$Sleeping.request");
        bothFail(AlgorithmCheck.of(Dicing.class), AlgorithmException.class, "behaved differently");
        assertThatThrownBy(AlgorithmCheck.of(Spinning.class)::exhaustively)
                .hasMessageContainingAll("in one call", "Spinning.request");
        assertThatThrownBy(AlgorithmCheck.of(Sharing.class)::exhaustively)
                .hasMessageContaining("static field lab.OwnAlgorithmTest$Sharing.ASKED");
        assertThatThrownBy(AlgorithmCheck.of(Scribbling.class)::exhaustively).hasMessageContaining("changes a TOKEN");
        assertThatThrownBy(AlgorithmCheck.of(Aliasing.class)::exhaustively).hasMessageContaining("changes a TOKEN");
        assertThatThrownBy(() -> AlgorithmCheck.of(String.class)).hasMessageContaining("must extend");
        assertThatThrownBy(() -> AlgorithmCheck.of(MutexNode.class)).hasMessageContaining("public constructor");
    }

    @ParameterizedTest
    @ValueSource(classes = {Circling.class, Delaying.class, HighestFirst.class})
    void aClusterRunsIt(Class<?> type) throws Exception {
        int[] count = {0};
        try (Cluster cluster = Cluster.start(type, 3)) {
            Par.replicate(3, pid -> {
                Lock lock = cluster.lock(pid + 1, "count");
                for (int i = 0; i < 10; i++) {
                    lock.lock();
                    try {
                        count[0]++;
                    } finally {
                        lock.unlock();
                    }
                }
            });
        }
        assertThat(count).containsExactly(30);
    }

    @Test
    void aNodeThatThrowsClosesItsCluster() {
        Cluster cluster = Cluster.start(AlwaysOne.class, 3);
        assertThatThrownBy(cluster.lock(2, "any")::lock).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(cluster::close).hasMessageContaining("the policy chose node 1");
    }
}
