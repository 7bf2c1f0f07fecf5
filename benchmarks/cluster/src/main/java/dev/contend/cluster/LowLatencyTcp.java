package dev.contend.cluster;

import java.io.DataInput;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Optional;
import org.jgroups.Address;
import org.jgroups.conf.ClassConfigurator;
import org.jgroups.protocols.TCP;
import org.jgroups.stack.IpAddress;
import org.jgroups.util.TLS;
import org.jgroups.util.TLSClientAuth;

/** JGroups' TCP, set for latency, and for a group whose members each keep one connection to every other. */
final class LowLatencyTcp extends TCP {
    private static final int BUFFER_BYTES = 8192;

    private volatile boolean cut;

    /** Listens on the first free port of the range, or on any if the range is just 0. */
    LowLatencyTcp(InetAddress address, int firstPort, int lastPort, Optional<Secret> secret) {
        id = ClassConfigurator.getProtocolId(TCP.class);
        bind_addr = address;
        client_bind_addr = address;
        bind_port = firstPort;
        port_range = lastPort - firstPort;
        tcp_nodelay = true;
        max_length = RecordCodec.MOST_BYTES;
        sock_conn_timeout = (int) NodeSocket.PATIENCE.toMillis();
        peer_addr_read_timeout = (int) NodeSocket.PATIENCE.toMillis();
        buffered_input_stream_size = BUFFER_BYTES;
        buffered_output_stream_size = BUFFER_BYTES;
        // A connection that ends is the only sign of death, so idle members send no heartbeats.
        enable_suspect_events = true;
        // No thread stands between a node and its sockets.
        use_vthreads = false;
        bundler_type = "no-bundler";
        setMessageProcessingPolicy("direct");
        secret.ifPresent(shared -> tls(new TLS()
                .enabled(true)
                .setSSLContext(shared.context())
                .setProtocols(new String[] {Secret.PROTOCOL})
                .setClientAuth(TLSClientAuth.NEED)));
    }

    @Override
    public void init() throws Exception {
        super.init();
        diag_handler.setEnabled(false);
    }

    /** Takes the whole frame first. JGroups would parse the stream, and read on past the end of a malformed one. */
    @Override
    public void receive(Address sender, DataInput in, int length) throws IOException {
        byte[] frame = new byte[length];
        in.readFully(frame);
        if (!cut) {
            receive(sender, frame, 0, length);
        }
    }

    @Override
    public void send(Address to, byte[] data, int offset, int length) throws Exception {
        if (!cut) {
            super.send(to, data, offset, length);
        }
    }

    /** A new view must not end the connections of those who are still joining. */
    @Override
    public void retainAll(Collection<Address> members) {}

    int port() {
        return ((IpAddress) srv.localAddress()).getPort();
    }

    void connectTo(IpAddress peer) throws Exception {
        srv.getConnection(peer);
    }

    boolean isConnectedTo(IpAddress peer) {
        return srv.connectionEstablishedTo(peer);
    }

    /** Ends every connection without a goodbye, as the death of the process would. */
    void cut() {
        cut = true;
        if (srv != null) {
            srv.clearConnections(false);
        }
    }
}
