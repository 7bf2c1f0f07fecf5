package dev.contend.parallel;

import static dev.contend.parallel.ClassSpecializer.LEAST_ELEMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ClassSpecializerTest {
    private final Mapper<Integer, Integer> twice = n -> 2 * n;
    private final Mapper<Integer, Integer> negated = n -> -n;

    private static Class<?> classFor(ClassSpecializer template, Object function, int elements, int arguments) {
        Object instance = template.instantiate(function, elements, new Object[arguments]);
        return instance.getClass();
    }

    @ParameterizedTest
    @ValueSource(classes = {Mapped.class, IndexMapped.class, SourceLoops.class})
    void eachFunctionOfALongLoopGetsOneCopy(Class<?> original) {
        var template = new ClassSpecializer(original);
        int arguments = original.getDeclaredConstructors()[0].getParameterCount();
        Class<?> copy = classFor(template, twice, LEAST_ELEMENTS, arguments);

        assertThat(copy.isHidden()).isTrue();
        assertThat(classFor(template, twice, LEAST_ELEMENTS, arguments)).isSameAs(copy);
        assertThat(classFor(template, negated, LEAST_ELEMENTS, arguments)).isNotIn(copy, original);
        assertThat(classFor(template, twice, LEAST_ELEMENTS - 1, arguments)).isSameAs(original);
        assertThat(classFor(template, Function.identity(), LEAST_ELEMENTS, arguments))
                .isSameAs(original);
    }

    @Test
    void copiesComputeWhatAStreamDoes() throws Exception {
        List<Integer> data = IntStream.range(7, 7 + 3 * LEAST_ELEMENTS).boxed().toList();
        List<Integer> expected = data.stream().map(n -> 2 * n - (n - 7)).toList();
        int sum = expected.stream().mapToInt(n -> n).sum();
        for (MapReduce<Integer> start : List.of(MapReduce.of(data), MapReduce.range(7, 7 + data.size()))) {
            MapReduce<Integer> chain = start.map(twice).map((n, index, _) -> n - index);
            assertThat(start.toList()).isEqualTo(data);
            assertThat(chain.toList()).isEqualTo(expected);
            assertThat(chain.collect(Collectors.toList())).isEqualTo(expected);
            assertThat(chain.reduce(0, Integer::sum)).isEqualTo(sum);
            assertThat(chain.reduceToLong(n -> n, 0, Long::sum)).isEqualTo(sum);
            assertThat(chain.reduceToDouble(n -> n, 0, Double::sum)).isEqualTo((double) sum);
        }
    }

    @Test
    void aFailureComesThroughACopyAsItIs() {
        var failure = new IllegalStateException("from the function");
        MapReduce<Integer> chain = MapReduce.range(0, LEAST_ELEMENTS).map(_ -> {
            throw failure;
        });
        assertThatThrownBy(chain::toList).isSameAs(failure);
    }
}
