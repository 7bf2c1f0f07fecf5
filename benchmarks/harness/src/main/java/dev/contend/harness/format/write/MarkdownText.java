package dev.contend.harness.format.write;

/** Keeps users' text from being taken for Markdown or HTML. */
public final class MarkdownText {
    /** Besides markup, GitHub gives a meaning to mentions, issue numbers and dollar signs. */
    private static final String SPECIAL = "\\`*_[]<>|&~#@$!";

    private MarkdownText() {}

    /** The text for a table's cell or the middle of a line. Line breaks and other control characters become spaces. */
    public static String escape(String text) {
        var escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (SPECIAL.indexOf(c) >= 0 || startsLinkOrEmoji(text, i)) {
                escaped.append('\\');
            }
            escaped.append(Character.isISOControl(c) ? ' ' : c);
        }
        return escaped.toString();
    }

    /** The same, for a value that must be read back as it is: blank, with spaces at its ends, or with control characters. */
    static String exact(String text) {
        var cell = new StringBuilder(text.isEmpty() ? "<!-- -->" : "");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean atAnEnd = i == 0 || i == text.length() - 1;
            if (Character.isISOControl(c) || (Character.isSpaceChar(c) && (atAnEnd || c != ' '))) {
                cell.append("&#").append((int) c).append(';');
            } else {
                cell.append(SPECIAL.indexOf(c) >= 0 || startsLinkOrEmoji(text, i) ? "\\" : "")
                        .append(c);
            }
        }
        return cell.toString();
    }

    private static boolean startsLinkOrEmoji(String text, int index) {
        return (text.charAt(index) == ':' && index + 1 < text.length() && text.charAt(index + 1) != ' ')
                || text.regionMatches(true, index - 3, "www.", 0, 4);
    }
}
