package dev.contend.suites.cluster;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Where a member listens. The address is a literal, so no node looks up a name that it was sent. */
record Endpoint(String address, int port) {
    InetSocketAddress socketAddress() {
        return new InetSocketAddress(InetAddress.ofLiteral(address), port);
    }
}
