package dev.contend.harness.format.read;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a log, without the colours and prefixes that terminals, build tools and CI servers add. */
final class Lines {
    /** The rest of a longer line is passed over. JMH prints none so long, but a benchmark may. */
    static final int LONGEST = 10_000;

    private static final Pattern ESCAPES =
            Pattern.compile("(?:\\e|\\^\\[|␛)\\[[0-9;?]*+[A-Za-z]|\\[[0-9;]{1,10}m(?![\\w ]*+])");
    private static final Pattern PREFIX = Pattern.compile("(?:\\s*+(?:"
            + "\\[[^\\]]{1,80}+](?!\\()"
            + "|(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?(?:Z|[+-]\\d\\d:?\\d\\d)?"
            + "|<[=-]++> \\d++% [A-Z]++"
            + "|//++|/?\\*(?=\\s)|>"
            + ")){1,8}+");
    private static final Pattern PREFIX_PARTS = Pattern.compile("(\\d++)|(\\s++)|[^\\d\\s]++");

    private final Reader text;
    private final char[] buffer = new char[8192];
    private int position;
    private int limit;
    private boolean afterReturn;
    private long number;
    private @Nullable Pattern learnt;

    Lines(Reader text) {
        this.text = text;
    }

    long number() {
        return number;
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        String line = raw();
        if (line == null) {
            return null;
        }
        number++;
        line = withPlainSpaces(line);
        line = without(
                PREFIX, line.indexOf('[') < 0 ? line : ESCAPES.matcher(line).replaceAll(""));
        return (learnt == null ? line : without(PREFIX, without(learnt, line))).strip();
    }

    /** Takes what stood before a line of JMH's to stand before the next lines too, with other digits. */
    void learn(String prefix) {
        if (!prefix.isBlank() && prefix.length() < 200) {
            learnt = Pattern.compile("\\s*+"
                    + PREFIX_PARTS
                            .matcher(prefix.strip())
                            .results()
                            .map(part -> part.group(1) != null
                                    ? "\\d++"
                                    : part.group(2) != null ? "\\s++" : Pattern.quote(part.group()))
                            .reduce("", String::concat));
        }
    }

    private static String without(Pattern prefix, String line) {
        var found = prefix.matcher(line);
        return found.lookingAt() ? line.substring(found.end()) : line;
    }

    private static String withPlainSpaces(String line) {
        // Pages copied from a browser align their columns with no-break spaces.
        return line.indexOf('\u00A0') < 0 ? line : line.replaceAll("(?<!\\d)\u00A0|\u00A0(?!\\d{3})", " ");
    }

    private @Nullable String raw() throws IOException {
        var line = new StringBuilder();
        while (true) {
            if (position == limit) {
                position = 0;
                limit = Math.max(0, text.read(buffer));
                if (limit == 0) {
                    return line.isEmpty() ? null : line.toString();
                }
            }
            char c = buffer[position++];
            boolean sameBreak = afterReturn && (c == '\n' || c == '\r');
            afterReturn = c == '\r';
            if (c != '\n' && c != '\r') {
                if (line.length() < LONGEST) {
                    line.append(c);
                }
            } else if (!sameBreak) {
                return line.toString();
            }
        }
    }
}
