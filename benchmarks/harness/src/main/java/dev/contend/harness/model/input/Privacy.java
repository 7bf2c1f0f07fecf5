package dev.contend.harness.model.input;

import java.util.List;
import java.util.regex.Pattern;

/** Keeps what would give away a machine out of files that are published. */
public final class Privacy {
    /** The folders of a Unix or Windows path or a file URL, where it starts a word or follows an option's prefix. */
    private static final Pattern FOLDERS = Pattern.compile(
            "(?:file:/*|(?<![\\w./\\\\-])(?:[A-Za-z]:)?)[/\\\\](?:[^/\\\\:;,\"'=\\n]*[/\\\\])*(?=[^\\s/\\\\])");

    private Privacy() {}

    /** Leaves only the last name of each absolute path, and nothing of the home folder, which is the user's name. */
    public static String withoutPaths(String text) {
        String home = System.getProperty("user.home");
        String homeless = home.length() > 1 ? text.replaceAll(Pattern.quote(home) + "(?![\\w/\\\\.-])", "~") : text;
        return FOLDERS.matcher(homeless).replaceAll("");
    }

    /** A failure names a node by its number, and then its host in brackets. */
    public static String withoutHosts(String cause, List<String> hosts) {
        return hosts.stream().reduce(cause, (text, host) -> text.replace(" (" + host + ")", ""));
    }
}
