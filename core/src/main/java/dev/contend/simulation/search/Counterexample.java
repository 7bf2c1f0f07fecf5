package dev.contend.simulation.search;

import dev.contend.simulation.Fault;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A shortest run that ends in a violation. Step k is at the time k T.
 *
 * @param steps in words, from step 0, which is the start
 * @param schedule the moves, as {@link ExhaustiveSearch#after} takes them
 * @param partitions those that came, with their times in this run
 */
public record Counterexample(
        Violation violation, List<String> steps, List<String> schedule, List<Fault.Partition> partitions) {
    /** The numbered steps, and then the violation. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (String step : steps) {
            lines.add(String.format(Locale.ROOT, "%4d. %s", lines.size(), step));
        }
        lines.add("");
        lines.add("VIOLATION at step " + (steps.size() - 1) + ", \"" + violation.property() + "\": "
                + violation.details());
        return lines;
    }
}
