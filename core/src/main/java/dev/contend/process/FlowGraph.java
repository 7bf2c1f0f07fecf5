package dev.contend.process;

import dev.contend.process.ProcessGroup.Constructor;
import dev.contend.process.TraceTrack.Past;
import dev.contend.process.TraceTrack.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes the process flow graph. A process is a box followed by a node for each start and join that it made. An arrow
 * means "comes before", and a dashed one spans the time in which a caller only waited.
 */
final class FlowGraph {
    private final StringBuilder text = new StringBuilder("digraph processes {\n  node [shape=plaintext];\n");
    private final Map<Integer, Past> byId = new HashMap<>();

    private FlowGraph() {}

    static String of(List<Past> tracks) {
        FlowGraph graph = new FlowGraph();
        tracks.forEach(track -> graph.byId.put(track.id(), track));
        tracks.forEach(graph::write);
        return graph.text.append("}\n").toString();
    }

    private void write(Past track) {
        String shape = track.process() ? "box" : "ellipse";
        line(node(track, 0) + " [shape=" + shape + ", label=" + quoted(track.name()) + "]");
        for (int i = 0; i < track.steps().size(); i++) {
            Step step = track.steps().get(i);
            Constructor constructor = step.call().constructor;
            String here = node(track, i + 1);
            line(here + " [label=" + quoted(step.join() ? "join" : constructor.title) + "]");
            boolean waited = step.join() && constructor != Constructor.FORK;
            line(node(track, i) + " -> " + here + (waited ? " [style=dashed]" : ""));
            link(step, here);
        }
    }

    private void link(Step step, String here) {
        // A member that was made while the trace was being copied may be missing.
        List<Past> members = step.call().members.stream()
                .flatMap(member -> Stream.ofNullable(byId.get(member.id)))
                .toList();
        boolean sequence = step.call().constructor == Constructor.SEQ;
        for (int i = 0; i < members.size(); i++) {
            if (!step.join()) {
                line((sequence && i > 0 ? last(members.get(i - 1)) : here) + " -> " + node(members.get(i), 0));
            } else if (!sequence || i == members.size() - 1) {
                line(last(members.get(i)) + " -> " + here);
            }
        }
    }

    private void line(String statement) {
        text.append("  ").append(statement).append(";\n");
    }

    private static String node(Past track, int steps) {
        return "p" + track.id() + (steps == 0 ? "" : "_" + steps);
    }

    private static String last(Past track) {
        return node(track, track.steps().size());
    }

    /** Graphviz reads escapes after a backslash and entities after an ampersand, even between quotes. */
    private static String quoted(String name) {
        StringBuilder label = new StringBuilder("\"");
        name.codePoints()
                .forEach(c -> label.append(
                        switch (c) {
                            case '\\' -> "\\\\";
                            case '"' -> "\\\"";
                            case '&' -> "&amp;";
                            case '\n' -> "\\n";
                            default ->
                                Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE
                                        ? "\uFFFD"
                                        : Character.toString(c);
                        }));
        return label.append('"').toString();
    }
}
