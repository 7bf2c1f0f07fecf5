package dev.contend.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class JoinTest {
    private static List<Callback<Integer>> inputs(int count) {
        return Stream.generate(Callback::<Integer>create).limit(count).toList();
    }

    private static List<Integer> shuffled(int count, long seed) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(order, new Random(seed));
        return order;
    }

    private static void checkFiresWithTheLast(Function<List<Callback<Integer>>, Callback<List<Integer>>> join, int seed)
            throws InterruptedException {
        int count = seed % 12;
        List<Callback<Integer>> inputs = inputs(count);
        Callback<List<Integer>> joined = join.apply(inputs);
        for (int next : shuffled(count, seed)) {
            assertThat(joined.hasFired()).as("fired early").isFalse();
            inputs.get(next).complete(next);
        }
        assertThat(joined.hasFired()).isTrue();
        assertThat(joined.await()).isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @Test
    void firesWithTheLastArrivalAndKeepsTheOrderGiven() throws Exception {
        for (int seed = 0; seed < 200; seed++) {
            checkFiresWithTheLast(Join::all, seed);
        }
    }

    @Test
    void catchesAJoinThatMissesAnInput() {
        assertThatThrownBy(() -> checkFiresWithTheLast(inputs -> Join.all(inputs.subList(0, 0)), 5))
                .hasMessageContaining("fired early");
    }

    @Test
    void waitsForAllAndFailsAlikeInAnyOrder() {
        for (int seed = 0; seed < 50; seed++) {
            List<Callback<Integer>> inputs = inputs(6);
            Callback<List<Integer>> joined = Join.all(inputs);
            for (int next : shuffled(6, seed)) {
                assertThat(joined.hasFired()).isFalse();
                if (next % 2 == 0) {
                    inputs.get(next).complete(next);
                } else {
                    inputs.get(next).fail(new IllegalStateException("input " + next));
                }
            }

            Throwable thrown = catchThrowable(joined::await);
            assertThat(thrown).hasMessage("input 1");
            assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("input 3", "input 5");
        }
    }

    @Test
    void namesASharedFailureOnce() {
        var shared = new IllegalStateException();
        var other = new IllegalArgumentException();
        List<Callback<Integer>> inputs = inputs(3);
        inputs.get(0).fail(shared);
        inputs.get(1).fail(shared);
        inputs.get(2).fail(other);

        assertThatThrownBy(Join.all(inputs)::await).isSameAs(shared);
        assertThatThrownBy(Join.all(inputs)::await).isSameAs(shared);
        assertThat(shared.getSuppressed()).containsExactly(other);
    }

    @Test
    void takesNullResultsAndInputsThatHaveArrivedOrAreRepeated() throws Exception {
        Callback<String> early = Callback.create();
        early.complete(null);

        assertThat(Join.all(List.of(early, early)).await()).containsExactly(null, null);
    }

    @Test
    void whatTheCombinerThrowsIsTheFailure() {
        Callback<Integer> zero = Callback.create();
        Callback<Integer> quotient = Join.both(zero, zero, (a, b) -> a / b);
        zero.complete(0);

        assertThatThrownBy(quotient::await).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aLongChainOfJoinsDoesNotOverflowTheStack() throws Exception {
        Callback<Integer> one = Callback.create();
        one.complete(1);
        Callback<Integer> first = Callback.create();
        Callback<Integer> sum = first;
        for (int i = 0; i < 30_000; i++) {
            sum = Join.both(sum, one, Integer::sum);
        }

        first.complete(0);

        assertThat(sum.await()).isEqualTo(30_000);
    }

    @ParameterizedTest
    @MethodSource(CallbackTest.SCHEDULERS)
    void combinesOnceWhenArrivalsRace(Scheduler scheduler) throws Exception {
        var combined = new AtomicInteger();
        try (EventLoop left = EventLoop.start();
                EventLoop right = EventLoop.start()) {
            FiberGroup.run(scheduler, () -> {
                for (int n : IntStream.range(0, 500).toArray()) {
                    Callback<String> text = Callback.create();
                    Callback<Integer> number = Callback.create();
                    left.execute(() -> text.complete("round "));
                    right.execute(() -> number.complete(n));
                    Callback<String> joined = Join.both(text, number, (a, b) -> {
                        combined.incrementAndGet();
                        return a + b;
                    });
                    assertThat(joined.await()).isEqualTo("round " + n);
                }
            });
        }

        assertThat(combined).hasValue(500);
    }
}
