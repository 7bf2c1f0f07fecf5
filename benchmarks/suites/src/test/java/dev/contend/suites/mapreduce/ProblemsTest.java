package dev.contend.suites.mapreduce;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ProblemsTest {
    private static final long NO_TIME = 0;

    @ParameterizedTest
    @EnumSource(MapReduceContender.class)
    void everyContenderGetsEveryAnswerRight(MapReduceContender contender) throws Exception {
        for (int workers : new int[] {1, 3}) {
            try (Solver solver = contender.start(workers)) {
                for (int size : new int[] {1, 20_003}) {
                    for (Problem<?> problem :
                            List.of(new UnevenSum(12), new EvenSum(size), new WordCount(size), new Stencil(size))) {
                        solver.measure(problem, true, NO_TIME);
                        solver.measure(problem, false, NO_TIME);
                    }
                }
            }
        }
    }

    @Test
    void theUnevenSumAtFullSizeExpectsTheClassicAnswer() {
        new UnevenSum(41).check(424_266_972L);
        assertThatThrownBy(() -> new UnevenSum(41).check(424_266_971L)).hasMessageContaining("should be 424266972");
    }

    @Test
    void catchesAWrongSum() {
        Solver offByOne = spoiling(answer -> (Long) answer + 1);
        assertThatThrownBy(() -> offByOne.measure(new EvenSum(100), true, NO_TIME))
                .hasMessageContaining("the sum is");
    }

    @Test
    void catchesALostWord() {
        Solver forgetful = spoiling(answer -> {
            ((Map<?, ?>) answer).remove("w1");
            return answer;
        });
        assertThatThrownBy(() -> forgetful.measure(new WordCount(100), true, NO_TIME))
                .hasMessageContaining("the counts");
    }

    @Test
    void catchesOneStaleElementOfTheStencil() {
        Solver skipping = spoiling(answer -> {
            ((double[]) answer)[10]--;
            return answer;
        });
        assertThatThrownBy(() -> skipping.measure(new Stencil(100), true, NO_TIME))
                .hasMessageContaining("steps element");
    }

    private static Solver spoiling(Function<Object, Object> spoil) {
        return new Solver() {
            @Override
            public int threads() {
                return 1;
            }

            @Override
            @SuppressWarnings("unchecked") // Each test keeps the answer's type.
            public <R> R solve(Problem<R> problem, boolean byElement) {
                return (R) spoil.apply(problem.loop());
            }
        };
    }
}
