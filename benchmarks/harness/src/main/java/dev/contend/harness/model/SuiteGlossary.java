package dev.contend.harness.model;

import java.util.List;
import java.util.Map;

/**
 * What a built-in suite's names mean, for a reader who has not seen them before.
 *
 * @param benchmarks what each does, by its method's name
 */
public record SuiteGlossary(
        String suite,
        String question,
        List<Entry> contenders,
        Map<String, String> benchmarks,
        Map<String, String> parameters) {
    /** One contender. Its {@code maker} is whose code it is, such as "the JDK". */
    public record Entry(String name, String description, String maker) {}
}
