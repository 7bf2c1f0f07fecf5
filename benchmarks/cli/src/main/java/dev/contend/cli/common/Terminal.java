package dev.contend.cli.common;

import java.io.PrintWriter;

/**
 * Where a command talks to its user.
 *
 * @param out for results
 * @param err for progress and warnings
 * @param interactive whether {@code err} is a terminal, on which a line can be redrawn
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    public void print(String text) {
        out.print(text);
        out.flush();
    }

    /** Names in a message come from users' files and code, and must not steer the terminal. */
    public void tell(String message) {
        err.println(message.replaceAll("[\\p{Cc}&&[^\\n]]", "?"));
        err.flush();
    }
}
