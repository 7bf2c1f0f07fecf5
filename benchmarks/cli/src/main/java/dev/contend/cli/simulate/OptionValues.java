package dev.contend.cli.simulate;

import dev.contend.simulation.Delay;
import dev.contend.simulation.Simulator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the small forms that options are made of. Bad text throws {@link IllegalArgumentException}. */
final class OptionValues {
    private OptionValues() {}

    static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }

    static <T> List<T> list(String text, Function<String, List<T>> parser) {
        return Stream.of(text.split(",", -1))
                .flatMap(item -> parser.apply(item.strip()).stream())
                .toList();
    }

    /** One part, or the two around the first match of {@code separator}. */
    static List<String> halves(String text, String separator) {
        return Stream.of(text.split(separator, 2)).map(String::strip).toList();
    }

    static long whole(String text, long least, long most) {
        require(text.strip().matches("-?[0-9]+"), "'" + text + "' is not a whole number");
        BigInteger number = new BigInteger(text.strip());
        require(number.compareTo(BigInteger.valueOf(least)) >= 0, "the least is " + least);
        require(number.compareTo(BigInteger.valueOf(most)) <= 0, "the most is " + most);
        return number.longValue();
    }

    static long count(String text) {
        return whole(text, 1, Long.MAX_VALUE);
    }

    /** A time in T, with or without that letter. */
    static long ticks(String text) {
        return ticks(text, Delay.LONGEST);
    }

    static long ticks(String text, long most) {
        long latest = most / Simulator.T;
        String number = text.strip().replaceFirst("\\s*T$", "");
        require(
                isDecimal(number) && Double.parseDouble(number) <= (double) latest,
                "'" + text + "' is not a time between 0 and " + latest + ", such as 2 or 0.5");
        return Math.round(Double.parseDouble(number) * Simulator.T);
    }

    static double units(long ticks) {
        return (double) ticks / Simulator.T;
    }

    static double chance(String text) {
        String number = text.strip().replaceFirst("\\s*%$", "");
        String complaint = "expected a chance between 0 and 1, such as 0.05 or 5%";
        require(isDecimal(number), complaint);
        double chance =
                new BigDecimal(number).movePointLeft(text.contains("%") ? 2 : 0).doubleValue();
        require(chance <= 1, complaint);
        return chance;
    }

    private static boolean isDecimal(String text) {
        return text.matches("[0-9]*\\.?[0-9]+([eE]-?[0-9]{1,2})?");
    }

    static int node(String text, int nodes) {
        require(text.matches("[0-9]{1,9}"), "'" + text + "' is not a node's id");
        int node = Integer.parseInt(text);
        require(node >= 1 && node <= nodes, "there is no node " + node + ": the ids are 1 to " + nodes);
        return node;
    }

    /** {@code 3}, {@code 2-5} or {@code all}. */
    static List<Integer> nodes(String text, int nodes) {
        List<String> ends =
                text.equals("all") ? List.of("1", Integer.toString(nodes)) : halves(text, "(?<=.)(-|\\.\\.)(?=.)");
        int first = node(ends.getFirst(), nodes);
        int last = node(ends.getLast(), nodes);
        require(first <= last, "the range " + text + " runs backwards");
        return IntStream.rangeClosed(first, last).boxed().toList();
    }

    /** {@code 1:2} or {@code 1->2}. */
    static List<Integer> pair(String text, int nodes) {
        List<String> ends = halves(text, ":|->");
        require(ends.size() == 2, "'" + text + "' is not two ids such as 1:2");
        return List.of(node(ends.getFirst(), nodes), node(ends.getLast(), nodes));
    }
}
