package dev.contend.harness.format.read;

import dev.contend.harness.model.Estimate;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Numbers in the notation of one table. {@code 1,234} has a decimal comma, as JMH prints it in many locales, unless the
 * table's other numbers show that commas group thousands. If they only make that possible, it is refused.
 */
final class Numbers {
    /** For a number that stands alone. */
    static final Numbers PLAIN = new Numbers("", "");

    /** {@code ≈ 10⁻⁶} or {@code ≈ 0}, in any encoding. */
    static final String MAGNITUDE_TEXT =
            "[~?\\P{ASCII}&&\\P{Nd}]{1,4}+ ?(?:0(?![.,\\d])|10(?:\\^?-\\d{1,3}|[?\\P{ASCII}]{2,12}+))";

    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    /** JMH prints a smaller score as the nearest power of ten. */
    private static final double LEAST_PRINTED = 0.0005;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern EITHER = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}(?:[.,]\\d{2}(?=[.,]))*+(?:[.,]\\d{3})++");
    private static final Pattern MAGNITUDE = Pattern.compile(MAGNITUDE_TEXT);

    private final String decimalMarks;
    private final String groupMarks;

    private Numbers(String decimalMarks, String groupMarks) {
        this.decimalMarks = decimalMarks;
        this.groupMarks = groupMarks;
    }

    static Numbers of(List<String> all) {
        var decimal = new StringBuilder();
        var group = new StringBuilder();
        var either = new StringBuilder();
        for (String each : all) {
            String text = tidy(each);
            int last = lastMark(text);
            if (last < 0) {
                continue;
            }
            char mark = text.charAt(last);
            if (text.indexOf(mark) < last) {
                note(group, mark);
            } else if (text.indexOf(other(mark)) >= 0) {
                note(decimal, mark);
                note(group, other(mark));
            } else {
                note(EITHER.matcher(text).matches() ? either : decimal, mark);
            }
        }
        // With nothing else to go by, each mark casts doubt on the other.
        return new Numbers((decimal.isEmpty() && group.isEmpty() ? either : decimal).toString(), group.toString());
    }

    private static void note(StringBuilder marks, char mark) {
        if (marks.indexOf(String.valueOf(mark)) < 0) {
            marks.append(mark);
        }
    }

    private static int lastMark(String text) {
        return Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
    }

    private static char other(char mark) {
        return mark == '.' ? ',' : '.';
    }

    /** Without the spaces and apostrophes that group digits, and with the digits and signs of ASCII. */
    private static String tidy(String text) {
        var tidy = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isDigit(c)) {
                tidy.append(Character.digit(c, 10));
            } else if (c == '−' || c == '\u066B') {
                tidy.append(c == '−' ? '-' : '.');
            } else if (!(Character.isSpaceChar(c) || c == '\'' || c == '’' || c == '_') || !startsGroup(text, i)) {
                tidy.append(c);
            }
        }
        return tidy.toString().strip();
    }

    private static boolean startsGroup(String text, int index) {
        int end = index + 1;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return index == 0 || end == index + 4;
    }

    /** NaN for an empty cell, too. */
    double parse(String cell, FileLocation place) {
        String text = tidy(cell);
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "", "failed", "nan", "n/a", "#n/a", "#num!", "-", "\uFFFD" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity", "∞" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity", "-∞" -> Double.NEGATIVE_INFINITY;
            default -> {
                String plain = withDecimalPoint(text, place);
                if (!DECIMAL.matcher(plain).matches()) {
                    throw place.refuse(FileLocation.quote(cell) + " is not a number.");
                }
                yield Double.parseDouble(plain);
            }
        };
    }

    private String withDecimalPoint(String text, FileLocation place) {
        int last = lastMark(text);
        if (last < 0) {
            return text;
        }
        char mark = text.charAt(last);
        boolean groups = text.indexOf(mark) < last;
        if (EITHER.matcher(text).matches()) {
            groups = groupMarks.indexOf(mark) >= 0;
            boolean doubted = groups ? decimalMarks.indexOf(mark) >= 0 : decimalMarks.indexOf(other(mark)) >= 0;
            if (doubted) {
                throw place.refuse(
                        FileLocation.quote(text) + " could have a decimal mark or a thousands separator, as the"
                                + " table's numbers use both '.' and ','. Write them all with a decimal point only.");
            }
        }
        String whole = groups ? text : text.substring(0, last);
        if (lastMark(whole) >= 0 && !GROUPED.matcher(whole).matches()) {
            return text + " is malformed";
        }
        return whole.replace(".", "").replace(",", "") + (groups ? "" : "." + text.substring(last + 1));
    }

    boolean hasFewDigits(String cell, FileLocation place) {
        return isMagnitude(cell)
                || (parse(cell, place) > 0
                        && Double.isFinite(parse(cell, place))
                        && exact(cell, place).precision() <= 2);
    }

    /** The value of a 1 in the last place that is printed. */
    double lastDigit(String cell, FileLocation place) {
        return exact(cell, place).ulp().doubleValue();
    }

    private BigDecimal exact(String cell, FileLocation place) {
        return new BigDecimal(withDecimalPoint(tidy(cell), place));
    }

    static boolean isMagnitude(String text) {
        return !text.isEmpty()
                && !Character.isDigit(text.charAt(0))
                && MAGNITUDE.matcher(text).matches();
    }

    /** A score with its error, which may be empty. */
    Estimate estimate(String score, String error, FileLocation place) {
        if (!isMagnitude(score)) {
            return ForeignMetrics.plusOrMinus(parse(score, place), parse(error, place));
        }
        int ten = score.indexOf("10");
        if (ten < 0) {
            return Estimate.withoutInterval(0);
        }
        var power = new StringBuilder();
        score.substring(ten + 2).replace("^", "").chars().forEach(c -> {
            int digit = SUPERSCRIPTS.indexOf(c);
            power.append(c == '⁻' ? '-' : digit >= 0 ? (char) ('0' + digit) : (char) c);
        });
        if (!power.toString().matches("-\\d{1,3}")) {
            // A console that lacks superscripts printed "? 10??".
            return new Estimate(LEAST_PRINTED / 2, 0, LEAST_PRINTED);
        }
        double value = Double.parseDouble("1e" + power);
        return new Estimate(value, value / Math.sqrt(10), value * Math.sqrt(10));
    }

    /** A whole number, which a spreadsheet may have given decimals or thousands separators. */
    static long longCount(String cell, FileLocation place) {
        String text = tidy(cell);
        double value = PLAIN.parse(
                GROUPED.matcher(text).matches() ? text.replace(".", "").replace(",", "") : text, place);
        if (!(value >= 0) || value != (double) (long) value) {
            throw place.refuse(FileLocation.quote(cell) + " is not a whole number.");
        }
        return (long) value;
    }

    static int count(String cell, FileLocation place) {
        return Math.clamp(longCount(cell, place), 0, Integer.MAX_VALUE);
    }
}
