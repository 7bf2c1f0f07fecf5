package dev.contend.cluster;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node's address as its user wrote it: {@code host}, {@code host:port} or {@code [IPv6]:port}. */
public record HostAddress(String text, String host, int port) {
    public static final int DEFAULT_PORT = 7800;
    public static final int LAST_PORT = 65_535;

    private static final Pattern FORM =
            Pattern.compile("(\\w[\\w.-]*|\\[\\p{XDigit}*:[\\p{XDigit}:.]+(?:%[\\w.-]+)?])(?::(\\d{1,5}))?");

    /** Throws {@link IllegalArgumentException} for any other form. */
    public static HostAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (parts.matches()) {
            int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port >= 1 && port <= LAST_PORT) {
                return new HostAddress(text, parts.group(1), port);
            }
        }
        throw new IllegalArgumentException("'" + text
                + "' is no address. Write HOST, HOST:PORT or [IPv6]:PORT, with a port from 1 to " + LAST_PORT + ".");
    }

    static HostAddress of(InetSocketAddress address) {
        String literal = address.getAddress().getHostAddress();
        return parse((literal.contains(":") ? "[" + literal + "]" : literal) + ":" + address.getPort());
    }

    /** False also for a name that is unknown, which is reported when it is to be reached. */
    public boolean isRemote() {
        InetSocketAddress address = resolve();
        return !address.isUnresolved() && !address.getAddress().isLoopbackAddress();
    }

    InetSocketAddress resolve() {
        return new InetSocketAddress(host, port);
    }
}
