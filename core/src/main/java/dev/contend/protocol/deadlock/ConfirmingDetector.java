package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The central detector, which first asks each member of a suspected cycle whether it still holds the one lock and waits
 * for the other. If all do, none can be the first to let go. It asks the members' own sites, as the site of a lock may not
 * have heard of a release yet.
 */
final class ConfirmingDetector extends CentralDetector {
    record Check(long inquiry, Edge in, Edge out) implements Message {}

    record Confirm(long inquiry) implements Message {}

    record Deny(long inquiry, Edge gone) implements Message {}

    private static final class Inquiry {
        final List<Edge> cycle;
        int confirmations;

        Inquiry(List<Edge> cycle) {
            this.cycle = cycle;
        }
    }

    private final Map<Long, Inquiry> inquiries = new HashMap<>();
    private long lastInquiry;

    ConfirmingDetector(Context context) {
        super(context);
    }

    @Override
    void suspectCycle(List<Edge> cycle) {
        inquiries.put(++lastInquiry, new Inquiry(cycle));
        Edge in = cycle.getLast();
        for (Edge out : cycle) {
            context.send(out.waiter().node(), new Check(lastInquiry, in, out));
            in = out;
        }
    }

    @Override
    public void receive(int from, Message message) {
        switch (message) {
            case Check check -> context.send(from, answer(check));
            case Confirm confirm -> confirmed(confirm.inquiry());
            case Deny deny -> {
                forget(deny.gone());
                Inquiry refuted = inquiries.remove(deny.inquiry());
                if (refuted != null) {
                    search(refuted.cycle.getFirst().waiter());
                }
            }
            default -> super.receive(from, message);
        }
    }

    private Message answer(Check check) {
        if (!client.holdsUp(check.in())) {
            return new Deny(check.inquiry(), check.in());
        }
        return client.waitsOn(check.out()) ? new Confirm(check.inquiry()) : new Deny(check.inquiry(), check.out());
    }

    private void confirmed(long number) {
        Inquiry inquiry = inquiries.get(number);
        if (inquiry == null || ++inquiry.confirmations < inquiry.cycle.size()) {
            return;
        }
        inquiries.remove(number);
        if (inquiry.cycle.stream().map(Edge::waiter).anyMatch(this::isDoomed)) {
            // Another inquiry has broken it meanwhile.
            search(inquiry.cycle.getFirst().waiter());
        } else {
            breakCycle(inquiry.cycle);
        }
    }
}
