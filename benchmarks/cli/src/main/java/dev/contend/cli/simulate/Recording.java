package dev.contend.cli.simulate;

import dev.contend.protocol.Message;
import dev.contend.simulation.Observer;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps as much of a run as a diagram can show. It only collects, since the simulator blames exceptions on the nodes. */
final class Recording implements Observer {
    /** With usual labels, this is half of the 50,000 characters that Mermaid takes by default. */
    static final int MOST_ITEMS = 500;

    private final Lanes lanes;
    private final long from;
    private final long until;
    private final List<DiagramItem> items = new ArrayList<>();
    private final NodePhase[] phasesAtFirst;
    private boolean cut;

    Recording(Lanes lanes, long from, long until) {
        this.lanes = lanes;
        this.from = from;
        this.until = until;
        phasesAtFirst = new NodePhase[lanes.count()];
        Arrays.fill(phasesAtFirst, NodePhase.IDLE);
    }

    @Override
    public void message(int sender, int receiver, Message message, long sent, long due, Fate fate) {
        if (lanes.of(sender) != lanes.of(receiver) && sent <= until) {
            keep(new DiagramItem.Arrow(
                    lanes.of(sender),
                    lanes.of(receiver),
                    message,
                    sent,
                    Math.min(due, until),
                    due > until ? Fate.IN_FLIGHT : fate));
        }
    }

    @Override
    public void reported(int node, Message event, long time) {
        int lane = lanes.of(node);
        if (lanes.isShared(lane)) {
            return;
        }
        DiagramItem.Mark mark = new DiagramItem.Mark(lane, node, time, event);
        if (time < from) {
            phasesAtFirst[lane] = phasesAtFirst[lane].after(mark);
        }
        keep(mark);
    }

    @Override
    public void noted(int node, Message caption, long time) {
        reported(node, caption, time);
    }

    @Override
    public void timedOut(int node, long time) {
        reported(node, DiagramItem.Incident.TIMEOUT, time);
    }

    @Override
    public void crashed(int node, long time) {
        reported(
                node,
                time < 0 ? DiagramItem.Incident.DEAD_FROM_THE_START : DiagramItem.Incident.CRASH,
                Math.max(time, 0));
    }

    @Override
    public void recovered(int node, long time) {
        reported(node, DiagramItem.Incident.RECOVERY, time);
    }

    @Override
    public void violated(Violation violation) {
        keep(new DiagramItem.Banner(violation.time(), "Violation of \"" + violation.property() + "\"", true));
    }

    private void keep(DiagramItem item) {
        if (item.time() >= from && item.time() <= until) {
            cut = items.size() == MOST_ITEMS;
            if (!cut) {
                items.add(item);
            }
        }
    }

    Lanes lanes() {
        return lanes;
    }

    long from() {
        return from;
    }

    long until() {
        return until;
    }

    /** In the order in which they happened, which is that of their times. */
    List<DiagramItem> items() {
        return items;
    }

    List<NodePhase> phasesAtFirst() {
        return List.of(phasesAtFirst);
    }

    boolean isCut() {
        return cut;
    }
}
