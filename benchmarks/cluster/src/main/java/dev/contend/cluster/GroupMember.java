package dev.contend.cluster;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jgroups.Address;
import org.jgroups.BytesMessage;
import org.jgroups.Event;
import org.jgroups.JChannel;
import org.jgroups.Message;
import org.jgroups.Receiver;
import org.jgroups.View;
import org.jgroups.conf.ClassConfigurator;
import org.jgroups.protocols.TCPPING;
import org.jgroups.protocols.UNICAST3;
import org.jgroups.protocols.pbcast.GMS;
import org.jgroups.protocols.pbcast.NAKACK2;
import org.jgroups.protocols.pbcast.STABLE;
import org.jgroups.stack.IpAddress;
import org.jgroups.util.Responses;
import org.jgroups.util.Tuple;
import org.jgroups.util.UUID;

/** A node's place in one JGroups group. A member's logical address is the group's number and its id. */
final class GroupMember implements AutoCloseable {
    /** Many JVMs may be starting on few cores. */
    private static final Duration TIME_TO_JOIN = Duration.ofSeconds(30);

    /** Called by JGroups' threads. */
    interface Listener {
        void received(int from, Envelope envelope);

        void missed(int node);
    }

    /** The founder asks nobody, and the others ask only the founder, so no two groups can form. */
    private static final class Discovery extends TCPPING {
        Discovery(List<InetSocketAddress> founder) {
            id = ClassConfigurator.getProtocolId(TCPPING.class);
            port_range = 0;
            initial_hosts_set_programmatically = true;
            setInitialHosts(founder);
        }

        /** Lets the transport take any free port. */
        @Override
        public boolean isDynamic() {
            return true;
        }

        @Override
        public void findMembers(List<Address> members, boolean initial, Responses responses) {
            if (initial_hosts.isEmpty()) {
                responses.done();
            } else {
                super.findMembers(members, initial, responses);
            }
        }
    }

    private final NodeRequest.Join place;
    private final LowLatencyTcp transport;
    private final JChannel channel;
    private volatile Set<Integer> view = Set.of();

    GroupMember(NodeRequest.Join place, LowLatencyTcp transport, Listener listener) throws Exception {
        this.place = place;
        this.transport = transport;
        channel = new JChannel(
                transport,
                new Discovery(place.founder().stream()
                        .map(MemberAddress::socketAddress)
                        .toList()),
                new NAKACK2().useMcastXmit(false).useMcastXmitReq(false),
                new UNICAST3(),
                new STABLE(),
                new GMS()
                        .printLocalAddress(false)
                        .setJoinTimeout(TIME_TO_JOIN.toMillis())
                        .setMaxJoinAttempts(1)
                        .setLeaveTimeout(1));
        channel.setName("node-" + place.id()).addAddressGenerator(() -> address(place.id()));
        channel.setReceiver(new Receiver() {
            @Override
            public void receive(Message message) {
                deliver(message, listener);
            }

            @Override
            public void viewAccepted(View next) {
                Set<Integer> before = view;
                view = next.getMembers().stream().map(GroupMember::idOf).collect(Collectors.toUnmodifiableSet());
                before.stream().filter(node -> !view.contains(node)).forEach(listener::missed);
            }
        });
    }

    /** Returns the port on which it listens. */
    int join() throws Exception {
        channel.connect(Long.toHexString(place.group()));
        return transport.port();
    }

    /** The higher id of each pair connects. If both did at once, JGroups would drop one connection with its messages. */
    void meet(List<MemberAddress> members) throws InterruptedException {
        long deadline = System.nanoTime() + NodeSocket.PATIENCE.multipliedBy(2).toNanos();
        for (int id = 1; id <= place.nodes(); id++) {
            var peer = new IpAddress(members.get(id - 1).socketAddress());
            channel.down(new Event(Event.ADD_PHYSICAL_ADDRESS, new Tuple<>(address(id), peer)));
            if (id < place.id()) {
                connect(id, peer);
            }
            while (id != place.id() && !(view.contains(id) && transport.isConnectedTo(peer))) {
                if (System.nanoTime() - deadline > 0) {
                    throw new ClusterException("has not heard from node " + id);
                }
                Thread.sleep(1);
            }
        }
    }

    private void connect(int id, IpAddress peer) {
        try {
            transport.connectTo(peer);
        } catch (Exception _) {
            throw new ClusterException("cannot reach node " + id + " on port " + peer.getPort());
        }
    }

    private void deliver(Message message, Listener listener) {
        int from = idOf(message.getSrc());
        try {
            if (message.hasArray() && view.contains(from)) {
                var bytes = ByteBuffer.wrap(message.getArray(), message.getOffset(), message.getLength());
                listener.received(from, RecordCodec.decode(Envelope.class, bytes));
            }
        } catch (ProtocolException _) {
            // Garbage is dropped.
        }
    }

    /** What goes to a dead node is lost. If a live one misses a message, the fork notices. */
    void send(int to, Envelope envelope) {
        var message = new BytesMessage(address(to), RecordCodec.encode(Envelope.class, envelope));
        try {
            if (view.contains(to)) {
                channel.send(message);
            }
        } catch (Exception _) {
            // As above.
        }
    }

    private Address address(int id) {
        return new UUID(place.group(), id);
    }

    private static int idOf(Address address) {
        return address instanceof UUID uuid ? (int) uuid.getLeastSignificantBits() : 0;
    }

    /** To the other members this is a death. It also frees a sender that is blocked. */
    void vanish() {
        transport.cut();
    }

    @Override
    public void close() {
        vanish();
        channel.close();
    }

    /** What travels between two nodes. A run that is stopped leaves messages in flight, which the next must not get. */
    record Envelope(long run, dev.contend.protocol.Message message) {}

    /** Where a member listens. The address is a literal, so no node looks up a name that it was sent. */
    record MemberAddress(String address, int port) {
        InetSocketAddress socketAddress() {
            return new InetSocketAddress(InetAddress.ofLiteral(address), port);
        }
    }
}
