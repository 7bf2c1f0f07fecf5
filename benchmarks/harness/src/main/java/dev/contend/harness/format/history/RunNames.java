package dev.contend.harness.format.history;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the name of a file or folder says about its run. */
public final class RunNames {
    private static final Pattern HASH = Pattern.compile("(?<![0-9a-z])g?([0-9a-f]{7,64})(?![0-9a-z])");
    private static final Pattern DATE = Pattern.compile(
            "(?<![0-9a-f])(20\\d\\d)[-_./]?(\\d\\d)[-_./]?(\\d\\d)(?:[-_T /]?(\\d\\d)[-_:.]?(\\d\\d)(?:[-_:.]?(\\d\\d))?)?(?![0-9a-f])");
    private static final Pattern YEAR_LAST = Pattern.compile(
            "(?<!\\d)(?:(\\d\\d?)[-_.](\\d\\d?)[-_.]|(?<![a-f])(\\d\\d)(\\d\\d))(20\\d\\d)(?![0-9a-f])");

    /** Numbers that may be a date, though they do not say which part is which. */
    private static final Pattern DATE_LIKE = Pattern.compile("(?<![\\d.])\\d\\d[-_.]\\d\\d(?!\\d)");

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int PADDED_DIGITS = 20;

    /** Numbers count by their value, so that run-9 comes before run-10. */
    public static final Comparator<String> NATURAL_ORDER =
            Comparator.comparing(RunNames::padded).thenComparing(Comparator.naturalOrder());

    private RunNames() {}

    /** A hash may be all digits, but so may a build's number, so one with a letter is preferred. */
    static Optional<String> commit(String name) {
        return HASH.matcher(name.toLowerCase(Locale.ROOT))
                .results()
                .map(match -> match.group(1))
                .filter(word -> time(word).isEmpty())
                .min(Comparator.comparing(word -> DIGITS.matcher(word).matches()));
    }

    /**
     * The names with any year moved to the front of its date. Whether the day or the month comes first must follow from
     * all of them together, or make no difference to their order; otherwise they stay as they are.
     */
    static List<String> withYearsFirst(List<String> names) {
        List<List<String>> readings = Stream.of(true, false)
                .map(dayFirst -> names.stream()
                        .map(name -> time(name).isPresent() ? name : withYearFirst(name, dayFirst))
                        .toList())
                .toList();
        long[] dated = readings.stream()
                .mapToLong(reading ->
                        reading.stream().flatMap(name -> time(name).stream()).count())
                .toArray();
        if (dated[0] != dated[1]) {
            return readings.get(dated[0] > dated[1] ? 0 : 1);
        }
        return order(readings.getFirst()).equals(order(readings.getLast())) ? readings.getFirst() : names;
    }

    private static String withYearFirst(String name, boolean dayFirst) {
        return YEAR_LAST.matcher(name).replaceFirst(date -> {
            int first = Integer.parseInt(requireNonNullElse(date.group(1), date.group(3)));
            int second = Integer.parseInt(requireNonNullElse(date.group(2), date.group(4)));
            return String.format(
                    Locale.ROOT, "%s-%02d-%02d", date.group(5), dayFirst ? second : first, dayFirst ? first : second);
        });
    }

    private static List<Integer> order(List<String> names) {
        return IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparing(index -> time(names.get(index)).orElse(Instant.MIN)))
                .toList();
    }

    /** Whether they differ only in a number, as builds and versions do, and perhaps in a hash. */
    public static boolean areNumbered(List<String> names) {
        List<String> plain = names.stream().map(RunNames::withoutHashes).toList();
        return Set.copyOf(plain).size() == names.size()
                && plain.stream().map(RunNames::withoutNumbers).distinct().count() == 1
                && plain.stream()
                        .noneMatch(name -> DATE_LIKE.matcher(name).find()
                                || YEAR_LAST.matcher(name).find());
    }

    public static String withoutHashes(String name) {
        return HASH.matcher(name)
                .replaceAll(hash -> DIGITS.matcher(hash.group()).matches() ? hash.group() : "");
    }

    static String withoutNumbers(String name) {
        return name.replaceAll("\\d+(\\.\\d+)*", "0");
    }

    /** What tells the files of one night apart, and is the same every night. */
    static String part(String name) {
        String rest = YEAR_LAST
                .matcher(DATE.matcher(name.replaceFirst("\\.[a-zA-Z]+$", "")).replaceAll(""))
                .replaceAll("");
        return withoutHashes(rest).replaceAll("^[-_./]+|[-_./]+$", "");
    }

    static Optional<Instant> time(String name) {
        return DATE.matcher(name)
                .results()
                .flatMap(match -> time(match).stream())
                .findFirst();
    }

    private static Optional<Instant> time(MatchResult match) {
        int[] parts = IntStream.rangeClosed(1, 6)
                .map(group -> Integer.parseInt(requireNonNullElse(match.group(group), "0")))
                .toArray();
        try {
            return Optional.of(LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5])
                    .toInstant(ZoneOffset.UTC));
        } catch (DateTimeException notADate) {
            return Optional.empty();
        }
    }

    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number ->
                        "0".repeat(Math.max(0, PADDED_DIGITS - number.group().length())) + number.group());
    }
}
