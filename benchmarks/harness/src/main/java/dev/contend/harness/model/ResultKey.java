package dev.contend.harness.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a result. Whatever its source does not state is null.
 *
 * @param threads the workers in the workload, even where one JMH thread starts them
 */
public record ResultKey(
        String benchmark,
        Mode mode,
        @Nullable Integer threads,
        @Nullable Integer cores,
        Map<String, String> params) {

    public ResultKey {
        params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
    }

    /** The benchmark's class, with any outer ones, and its method. */
    public String shortName() {
        return shortName(benchmark);
    }

    public static String shortName(String benchmark) {
        int dot = benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1);
        // JMH joins nested classes with dots too, so only the capital tells an outer class from a package.
        while (dot > 0 && Character.isUpperCase(benchmark.charAt(benchmark.lastIndexOf('.', dot - 1) + 1))) {
            dot = benchmark.lastIndexOf('.', dot - 1);
        }
        return benchmark.substring(dot + 1);
    }

    public ResultKey with(String param, String value) {
        var more = new TreeMap<>(params);
        more.put(param, value);
        return new ResultKey(benchmark, mode, threads, cores, more);
    }

    /** This key less one parameter: without the one that names the contender, it identifies a case. */
    public ResultKey without(String param) {
        var rest = new TreeMap<>(params);
        rest.remove(param);
        return new ResultKey(benchmark, mode, threads, cores, rest);
    }

    /** One line for people, such as {@code Maps.get size=10, 2 threads, 1 core}. */
    public String describe() {
        var text = new StringBuilder(shortName());
        params.forEach(
                (name, value) -> text.append(' ').append(name).append('=').append(value));
        if (threads != null) {
            text.append(", ").append(threads).append(threads == 1 ? " thread" : " threads");
        }
        if (cores != null) {
            text.append(", ").append(cores).append(cores == 1 ? " core" : " cores");
        }
        return text.toString();
    }
}
