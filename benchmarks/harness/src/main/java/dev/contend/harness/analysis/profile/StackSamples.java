package dev.contend.harness.analysis.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a sampling profiler saw of one fork.
 *
 * @param counts by stack, each from the outermost frame of the benchmark's code to the innermost
 * @param elapsed the samples of the benchmark's own threads, which together stand for the measured time. Other threads add to {@code counts} only
 * @param blocked those of them in which the thread did not run
 */
public record StackSamples(Map<List<Frame>, Integer> counts, int elapsed, int blocked) {
    private static final Pattern PLATFORM =
            Pattern.compile("(java|javax|jdk|sun|com\\.sun|org\\.openjdk\\.jmh\\.(infra|runner|util))\\.");

    public record Frame(String className, String method) {
        String name() {
            return className + "." + method;
        }
    }

    /**
     * Charges each sample to the innermost changed method on its stack, so that more calls to unchanged code count for the
     * caller. Without one it goes to the innermost method that is not the JDK's or JMH's.
     */
    Map<String, Double> sharesByMethod(Predicate<Frame> changed) {
        var shares = new HashMap<String, Double>();
        counts.forEach((stack, count) -> {
            Frame charged = stack.reversed().stream()
                    .filter(changed)
                    .findFirst()
                    .or(() -> stack.reversed().stream()
                            .filter(frame -> !PLATFORM.matcher(frame.className).lookingAt())
                            .findFirst())
                    .orElse(stack.getLast());
            shares.merge(charged.name(), (double) count / elapsed, Double::sum);
        });
        return shares;
    }
}
