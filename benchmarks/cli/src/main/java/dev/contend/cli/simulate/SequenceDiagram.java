package dev.contend.cli.simulate;

import dev.contend.simulation.deadlock.FalseDeadlock;
import dev.contend.simulation.deadlock.WaitForEdge;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Mermaid's arrows cannot cross, so a message stands where it arrives, and its label has both times. */
final class SequenceDiagram {
    private static final int NOTE_WIDTH = 70;

    private final Diagram diagram;
    private final StringBuilder text = new StringBuilder("sequenceDiagram\n");
    private final NodePhase[] phases;

    private SequenceDiagram(Diagram diagram) {
        this.diagram = diagram;
        phases = new NodePhase[diagram.lanes().count()];
        Arrays.fill(phases, NodePhase.IDLE);
    }

    static String draw(Diagram diagram) {
        return new SequenceDiagram(diagram).draw();
    }

    private String draw() {
        for (int lane = 0; lane < phases.length; lane++) {
            line("participant " + id(lane) + " as " + diagram.lanes().name(lane));
        }
        acrossAll(diagram.subject().title());
        for (int lane = 0; lane < phases.length; lane++) {
            enter(lane, diagram.phasesAtFirst().get(lane));
        }
        for (DiagramItem item : diagram.items()) {
            switch (item) {
                case DiagramItem.Arrow arrow -> arrow(arrow);
                case DiagramItem.Mark mark -> mark(mark);
                case DiagramItem.Banner banner ->
                    acrossAll(diagram.subject().time(banner.time()) + ": " + banner.text());
            }
        }
        for (int lane = 0; lane < phases.length; lane++) {
            enter(lane, NodePhase.IDLE);
        }
        diagram.subject().summary().forEach(this::acrossAll);
        diagram.omissions().forEach(this::acrossAll);
        return text.toString();
    }

    private void arrow(DiagramItem.Arrow arrow) {
        String shaft = switch (arrow.fate()) {
            case DELIVERED -> "->>";
            case IN_FLIGHT -> "--)";
            case LOST, RECEIVER_DEAD, CUT_OFF -> "--x";
        };
        String sent = diagram.subject().time(arrow.sent());
        String when = arrow.mishap().isEmpty()
                ? sent.replace(" T", "") + " to " + diagram.subject().time(arrow.time())
                : sent + ", " + arrow.mishap();
        line(id(arrow.from()) + shaft + id(arrow.to()) + ": " + escape(Captions.message(arrow.message())) + " (" + when
                + ")");
    }

    private void mark(DiagramItem.Mark mark) {
        String caption = Captions.event(mark.event());
        if (!caption.isEmpty()) {
            line("Note over " + id(mark.lane()) + ": " + diagram.subject().time(mark.time()) + ": " + escape(caption));
        }
        if (mark.event() instanceof FalseDeadlock(List<WaitForEdge> believed, List<WaitForEdge> truth)) {
            acrossAll("Believed waits: " + WaitForGraphs.words(believed) + ". True waits: " + WaitForGraphs.words(truth)
                    + ".");
        }
        enter(mark.lane(), phases[mark.lane()].after(mark));
    }

    private void enter(int lane, NodePhase phase) {
        if (isActive(phase) != isActive(phases[lane])) {
            line((isActive(phase) ? "activate " : "deactivate ") + id(lane));
        }
        phases[lane] = phase;
    }

    private static boolean isActive(NodePhase phase) {
        return phase == NodePhase.INSIDE || phase == NodePhase.LEADING;
    }

    private void acrossAll(String note) {
        line("Note over " + id(0) + (phases.length > 1 ? "," + id(phases.length - 1) : "") + ": "
                + Captions.wrap(note, NOTE_WIDTH).stream()
                        .map(SequenceDiagram::escape)
                        .collect(Collectors.joining("<br/>")));
    }

    private static String id(int lane) {
        return "n" + (lane + 1);
    }

    private void line(String statement) {
        text.append("    ").append(statement).append('\n');
    }

    /** Whatever Mermaid, HTML or a Markdown fence might act on becomes an entity code. */
    private static String escape(String words) {
        return SimulationPhrases.printable(words)
                .codePoints()
                .mapToObj(c -> Character.isLetterOrDigit(c) || " .,:()-_@→\"".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";")
                .collect(Collectors.joining());
    }
}
