package dev.contend.cli.simulate;

import dev.contend.harness.model.input.Percentages;
import dev.contend.protocol.Assumption;
import dev.contend.simulation.Delay;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Violation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** How the report and the diagrams put things, in any locale. */
final class SimulationPhrases {
    private static final int MOST_LISTED = 12;

    private SimulationPhrases() {}

    /** To a thousandth, which for a time is one tick, and without trailing zeros. */
    static String number(double value) {
        return BigDecimal.valueOf(value)
                .setScale(3, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    static String time(long ticks) {
        return number(OptionValues.units(ticks)) + " T";
    }

    static String count(long count, String noun) {
        return count + " " + (count == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
    }

    static String nodes(Collection<Integer> ids) {
        return (ids.size() == 1 ? "node " : "nodes ") + abridged(ids);
    }

    static String abridged(Collection<?> items) {
        String listed = items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > MOST_LISTED ? listed + " and " + (items.size() - MOST_LISTED) + " more" : listed;
    }

    /** {@code timeToDetect} becomes "Time to detect". */
    static String heading(String camelCase) {
        String words = camelCase.replaceAll("(?=\\p{Lu})", " ").toLowerCase(Locale.ROOT);
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    /** Names from a scenario must not steer a terminal, nor make XML ill-formed. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "?");
    }

    static String finding(Map.Entry<String, Object> finding) {
        Object value = finding.getValue();
        return switch (value) {
            case Double time when finding.getKey().equals("longestWithoutService") -> number(time) + " T";
            case Double number -> number(number);
            case Collection<?> items -> items.isEmpty() ? "none" : abridged(items);
            default -> value.toString();
        };
    }

    static String violation(Violation violation) {
        return "at " + time(violation.time()) + ", \"" + violation.property() + "\": " + violation.details();
    }

    static String assumptions(SimulationSetup setup) {
        String id = setup.algorithm().id();
        return setup.broken().isEmpty()
                ? "The network keeps to all that " + id + " assumes."
                : setup.broken().stream()
                        .map(SimulationPhrases::assumption)
                        .collect(Collectors.joining(", ", "The network breaks what " + id + " assumes: ", "."));
    }

    private static String assumption(Assumption assumption) {
        return assumption == Assumption.FIFO_LINKS
                ? "FIFO links"
                : assumption.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String network(NetworkConditions conditions) {
        List<String> parts = new ArrayList<>();
        parts.add((conditions.reorder() ? "reordering" : "FIFO") + " links, delay " + delay(conditions.delay()));
        parts.add(abridged(conditions.links().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(NetworkConditions.Link::from)
                        .thenComparingInt(NetworkConditions.Link::to)))
                .map(link -> delay(link.getValue()) + " from " + link.getKey().from() + " to "
                        + link.getKey().to())
                .toList()));
        parts.add(conditions.loss() > 0 ? Percentages.describe(conditions.loss()) + " lost" : "");
        parts.add(abridged(
                conditions.faults().stream().map(SimulationPhrases::fault).toList()));
        return parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
    }

    private static String delay(Delay delay) {
        return switch (delay) {
            case Delay.Constant(long ticks) -> time(ticks);
            case Delay.Uniform(long least, long most) -> number(OptionValues.units(least)) + " to " + time(most);
            case Delay.Exponential(long mean) -> "exponential with mean " + time(mean);
        };
    }

    private static String fault(Fault fault) {
        return switch (fault) {
            case Fault.Crash(int node, long time) ->
                "node " + node + (time == Fault.FROM_THE_START ? " dead" : " crashes at " + time(time));
            case Fault.Recovery(int node, long time) -> "node " + node + " recovers at " + time(time);
            case Fault.Partition(Set<Integer> side, long time, long healed) ->
                nodes(new TreeSet<>(side)) + " cut off from " + time(time)
                        + (healed == Fault.NEVER ? " on" : " to " + time(healed));
        };
    }
}
