package dev.contend.cli.common;

import dev.contend.harness.measure.plan.UserClasses;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.simulation.RunTooLongException;
import dev.contend.simulation.search.AlgorithmException;
import dev.contend.simulation.user.NodeWatchdog;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The user's classes of distributed algorithms, as {@code --impl} and {@code --classpath} name them. */
public final class OwnAlgorithms {
    private OwnAlgorithms() {}

    public static UserAlgorithm load(String name, Optional<String> classpath) {
        return load("--impl", name, classpath);
    }

    /** A message names {@code option} as the one that gave the name. */
    public static UserAlgorithm load(String option, String name, Optional<String> classpath) {
        try {
            return UserAlgorithm.of(UserClasses.loadForUse(
                    option, name, classpath.map(RunOption.CLASSPATH::parse).orElse(List.of())));
        } catch (IllegalArgumentException e) {
            throw new InputException(option + " " + e.getMessage() + ".", e);
        }
    }

    /** Runs simulations under the watchdog. What the user's nodes print goes to standard error, apart from the results. */
    public static <T> T supervise(Supplier<T> work) {
        PrintStream out = System.out;
        System.setOut(System.err);
        try {
            return NodeWatchdog.supervise(work);
        } catch (AlgorithmException | RunTooLongException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        } catch (OutOfMemoryError e) {
            // The run is out of reach by now, so its memory is free again.
            throw new InputException(
                    "The run does not fit in the heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MB.\n"
                            + "Use fewer --nodes or a lighter load, or raise the limit, as with JDK_JAVA_OPTIONS=-Xmx8g.",
                    e);
        } finally {
            System.setOut(out);
        }
    }
}
