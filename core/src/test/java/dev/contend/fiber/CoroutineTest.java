package dev.contend.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.process.Par;
import dev.contend.sync.Event;
import dev.contend.testing.Models;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Models.class)
@Timeout(60)
class CoroutineTest {
    private final Models caller;
    private final List<String> log = new ArrayList<>();

    CoroutineTest(Models caller) {
        this.caller = caller;
    }

    private void asCaller(Routine routine) throws InterruptedException {
        Par.run(caller.get(), _ -> routine.run());
    }

    private Coroutine<Integer, Integer> runningSum() {
        return Coroutine.of((self, first) -> {
            try {
                int sum = 0;
                for (int next = first; next != 0; next = self.yield(sum)) {
                    sum += next;
                }
                return -sum;
            } finally {
                log.add("finally");
            }
        });
    }

    @Test
    void valuesPassBothWays() throws Exception {
        asCaller(() -> {
            Coroutine<Integer, Integer> sum = runningSum();
            for (int i = 1; i <= 1_000; i++) {
                assertThat(sum.resume(i)).isEqualTo(i * (i + 1) / 2);
            }
            assertThat(sum.isDone()).isFalse();
            assertThat(sum.resume(0)).isEqualTo(-500_500);
            assertThat(sum.isDone()).isTrue();
            assertThatThrownBy(() -> sum.resume(1)).hasMessageContaining("done");
        });
    }

    @Test
    void closingRunsFinallyBlocksOnceAndOnlyIfItHasBegun() throws Exception {
        asCaller(() -> {
            runningSum().close();
            assertThat(log).isEmpty();
            Coroutine<Integer, Integer> sum = runningSum();
            sum.resume(1);
            sum.close();
            assertThat(log).containsExactly("finally");
            sum.close();
            assertThat(sum.isDone()).isTrue();
        });
        assertThat(log).containsExactly("finally");
    }

    @Test
    void failuresReachTheCaller() throws Exception {
        IOException failure = new IOException("planted");
        asCaller(() -> {
            Coroutine<Void, Void> failing = Coroutine.of((_, _) -> {
                throw failure;
            });
            assertThatThrownBy(() -> failing.resume(null)).hasCause(failure);
            Coroutine<Void, Void> leaky = Coroutine.of((self, _) -> {
                try (java.io.Closeable _ = () -> {
                    throw failure;
                }) {
                    return self.yield(null);
                }
            });
            leaky.resume(null);
            assertThatThrownBy(leaky::close).hasCause(failure);
        });
    }

    @Test
    void coroutinesNestAndCannotResumeThemselves() throws Exception {
        asCaller(() -> {
            List<Coroutine<Integer, Integer>> outer = new ArrayList<>();
            outer.add(Coroutine.of((self, first) -> {
                assertThatThrownBy(() -> outer.getFirst().resume(1)).hasMessageContaining("running");
                try (Coroutine<Integer, Integer> inner = runningSum()) {
                    return inner.resume(self.yield(inner.resume(first)));
                }
            }));
            assertThat(outer.getFirst().resume(2)).isEqualTo(2);
            assertThat(outer.getFirst().resume(3)).isEqualTo(5);
        });
    }

    @Test
    void anInterruptOfTheCallerGoesToTheCoroutine() throws Exception {
        asCaller(() -> {
            Thread resumer = Thread.currentThread();
            Coroutine<Void, Void> waiting = Coroutine.of((_, _) -> {
                resumer.interrupt();
                Event.oneShot().await();
                return null;
            });
            assertThatThrownBy(() -> waiting.resume(null)).isInstanceOf(InterruptedException.class);
            assertThat(waiting.isDone()).isTrue();
        });
    }

    @Test
    void itIsAFiberIfItsCallerIsAndThenItsGroupClosesIt() throws Exception {
        Coroutine<Integer, Integer> sum = runningSum();
        asCaller(() -> {
            sum.resume(1);
            assertThat(Coroutine.of((_, _) -> Fiber.isInside()).resume(0)).isEqualTo(Fiber.isInside());
        });
        assertThat(sum.isDone()).isEqualTo(caller == Models.BATON || caller == Models.OWN_CARRIER);
        sum.close();
        assertThat(log).containsExactly("finally");
    }

    @Test
    void aGroupClosesTheOuterOfTwoFirst() throws Exception {
        Coroutine<Void, Void> inner = Coroutine.of((self, _) -> {
            try {
                return self.yield(null);
            } finally {
                Fiber.sleep(Duration.ofMillis(1));
                log.add("inner");
            }
        });
        Coroutine<Void, Void> outer = Coroutine.of((self, _) -> {
            try (inner) {
                return self.yield(inner.resume(null));
            }
        });
        asCaller(() -> outer.resume(null));
        outer.close();
        assertThat(log).containsExactly("inner");
    }
}
