package dev.contend.harness.model.run;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value of {@code --vm}: a JVM and its flags, as a contender.
 *
 * @param jdk a launcher or a JDK's folder; null for that of the run
 */
public record VmSetup(String name, @Nullable Path jdk, List<String> flags) {
    /** The parameter that has its name in the results. */
    public static final String PARAM = "vm";

    static VmSetup parse(String text) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2 || !parts[0].matches("\\w[\\w.+-]*")) {
            throw new InputException("--vm " + text + ": write it as NAME='[JDK] [FLAG...]', as in 17=/opt/jdk17 or"
                    + " serial=-XX:+UseSerialGC. NAME= alone is the usual JVM.");
        }
        List<String> words = Arguments.split(parts[1]);
        return words.isEmpty() || words.getFirst().matches("[-@].*")
                ? new VmSetup(parts[0], null, words)
                : new VmSetup(parts[0], Path.of(words.getFirst()), words.subList(1, words.size()));
    }

    /** The options of a run that has only this JVM. */
    public RunOptions applyTo(RunOptions options) {
        return (jdk == null ? options : options.with(RunOption.JVM, jdk))
                .without(RunOption.VMS)
                .withAll(
                        RunOption.JVM_ARGS,
                        Stream.concat(options.all(RunOption.JVM_ARGS).stream(), flags.stream())
                                .toList());
    }

    /** What {@link #parse} reads. */
    @Override
    public String toString() {
        return Stream.concat(Stream.ofNullable(jdk).map(Path::toString), flags.stream())
                .map(Arguments::unsplittable)
                .collect(joining(" ", name + "=", ""));
    }
}
