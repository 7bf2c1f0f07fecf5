package dev.contend.process;

import dev.contend.process.TraceTrack.Past;
import dev.contend.process.TraceTrack.Step;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes Trace Event JSON: a row for each process, a slice for each state, and a flow for each start and join. */
final class TraceEvents {
    private final StringJoiner events =
            new StringJoiner(",\n", "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", "\n]}\n");
    private final Map<Integer, Past> byId = new HashMap<>();
    private int flows;

    private TraceEvents() {}

    /** @param now where the last slice of a process that has not ended stops */
    static String of(List<Past> tracks, long now) {
        TraceEvents json = new TraceEvents();
        tracks.forEach(track -> json.byId.put(track.id(), track));
        tracks.forEach(track -> json.writeStates(track, now));
        // After all the slices, since a flow attaches to one that the viewer has already read.
        tracks.forEach(track -> track.steps().forEach(step -> json.writeStep(track, step)));
        return json.events.toString();
    }

    private void writeStates(Past track, long now) {
        add("M", "thread_name", track, 0, "\"args\":{\"name\":" + quoted(track.name()) + "}");
        List<Trace.Change> changes = track.changes();
        for (int i = 0; i < changes.size(); i++) {
            Trace.Change change = changes.get(i);
            long end = i + 1 < changes.size() ? changes.get(i + 1).nanos() : now;
            slice(change.state().name(), track, change.nanos(), change.state() == State.END ? 0 : end - change.nanos());
        }
    }

    private void writeStep(Past track, Step step) {
        String name = step.join() ? "join" : step.call().constructor.title;
        slice(name, track, step.nanos(), 0);
        for (TraceTrack live : step.call().members) {
            Past member = byId.get(live.id);
            if (member == null || member.changes().isEmpty()) {
                continue;
            }
            if (step.join()) {
                flow(name, member, member.changes().getLast().nanos(), track, step.nanos());
            } else {
                flow(
                        name,
                        track,
                        step.nanos(),
                        member,
                        member.changes().getFirst().nanos());
            }
        }
    }

    private void slice(String name, Past track, long nanos, long length) {
        add("X", name, track, nanos, "\"dur\":" + micros(length));
    }

    private void flow(String name, Past from, long left, Past to, long arrived) {
        String id = "\"id\":" + ++flows;
        add("s", name, from, left, id);
        add("f", name, to, arrived, id + ",\"bp\":\"e\"");
    }

    private void add(String phase, String name, Past track, long nanos, String rest) {
        events.add("{\"ph\":\"" + phase + "\",\"name\":\"" + name + "\",\"cat\":\"process\",\"pid\":0,\"tid\":"
                + track.id() + ",\"ts\":" + micros(nanos) + "," + rest + "}");
    }

    private static String micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }

    private static String quoted(String name) {
        StringBuilder text = new StringBuilder("\"");
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean plain = c >= ' ' && c != '"' && c != '\\' && !Character.isSurrogate(c);
            text.append(plain ? String.valueOf(c) : "\\u" + HexFormat.of().toHexDigits(c));
        }
        return text.append('"').toString();
    }
}
