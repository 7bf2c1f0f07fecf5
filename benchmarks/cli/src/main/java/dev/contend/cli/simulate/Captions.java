package dev.contend.cli.simulate;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.Edge;
import dev.contend.protocol.deadlock.EdgeProbe;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexNode;
import dev.contend.simulation.deadlock.FalseDeadlock;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few words that a diagram has room for. */
final class Captions {
    private static final int LONGEST = 36;
    private static final int MOST_LISTED = 8;

    private Captions() {}

    /** Its type, and what it carries: a Lamport time, a lock, the ids collected. */
    static String message(Message message) {
        if (message instanceof EdgeProbe probe) {
            return message.type() + " (" + probe.blocked() + ", " + probe.sender() + ", " + probe.receiver() + ")";
        }
        return shorten(describe(message, component -> prefix(component) + value(read(component, message))));
    }

    /** Or a logical time would pass for a node's id. */
    private static String prefix(RecordComponent component) {
        return switch (component.getName()) {
            case "time", "timestamp", "clock" -> "t=";
            case "number" -> "#";
            default -> "";
        };
    }

    /** The same with names for the values, as a legend has it. */
    static String form(Message message) {
        return message instanceof EdgeProbe
                ? message.type() + " (blocked, sender, receiver)"
                : describe(message, component -> prefix(component) + component.getName());
    }

    private static String describe(Message message, Function<RecordComponent, String> words) {
        Stream<RecordComponent> components =
                message instanceof Record ? Stream.of(message.getClass().getRecordComponents()) : Stream.empty();
        return components
                .filter(component -> component.getType() != Transaction.class)
                .map(words)
                .collect(Collectors.joining(", ", message.type() + " ", ""))
                .strip();
    }

    /** Algorithms keep their messages to themselves, and a diagram should not need a line for each. */
    private static @Nullable Object read(RecordComponent component, Message message) {
        try {
            var accessor = component.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(message);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + component, e);
        }
    }

    private static String value(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case Object array
            when array.getClass().isArray() ->
                value(IntStream.range(0, Array.getLength(array))
                        .mapToObj(index -> Array.get(array, index))
                        .toList());
            case Resource lock -> lock.name();
            case Edge edge -> edge.waiter().node() + "→" + edge.holder().node();
            case List<?> path
            when !path.isEmpty() && path.getFirst() instanceof Edge first ->
                first.waiter().node()
                        + listed(path, edge -> "→" + ((Edge) edge).holder().node(), "");
            case Collection<?> items -> "(" + listed(items, Captions::value, ",") + ")";
            case Message inner -> message(inner);
            default -> value.toString();
        };
    }

    private static String listed(Collection<?> items, Function<Object, String> words, String separator) {
        return items.stream().limit(MOST_LISTED).map(words).collect(Collectors.joining(separator))
                + (items.size() > MOST_LISTED ? "..." : "");
    }

    /** Empty for what a reader need not see. */
    static String event(Message event) {
        return shorten(
                switch (event) {
                    case MutexNode.Event.REQUESTED -> "asks";
                    case MutexNode.Event.ENTERED -> "enters";
                    case MutexNode.Event.LEFT -> "leaves";
                    case ElectionNode.Event.ELECTING -> "electing";
                    case ElectionNode.Leader(int id) -> "leader is " + id;
                    case DeadlockEvent.Ready _ -> "";
                    case DeadlockEvent.Requested(Resource lock) -> "asks for " + lock.name();
                    case DeadlockEvent.Acquired(Resource lock) -> "gets " + lock.name();
                    case DeadlockEvent.Released(Resource lock) -> "lets go of " + lock.name();
                    case DeadlockEvent.Blocked(Edge edge) ->
                        "queues " + edge.waiter().node() + " behind "
                                + edge.holder().node();
                    case DeadlockEvent.Detected(List<Edge> cycle) -> "sees cycle " + value(cycle);
                    case FalseDeadlock _ -> "FALSE: there is no such cycle";
                    case DeadlockEvent.Committed _ -> "commits";
                    case DeadlockEvent.Aborted _ -> "aborts";
                    case DiagramItem.Incident.TIMEOUT -> "times out";
                    case DiagramItem.Incident.CRASH -> "crashes";
                    case DiagramItem.Incident.DEAD_FROM_THE_START -> "is dead";
                    case DiagramItem.Incident.RECOVERY -> "recovers";
                    default -> message(event).toLowerCase(Locale.ROOT).replace('_', ' ');
                });
    }

    static boolean isTrouble(Message event) {
        return event instanceof DeadlockEvent.Aborted
                || event instanceof DeadlockEvent.Detected
                || event instanceof FalseDeadlock
                || (event instanceof DiagramItem.Incident && event != DiagramItem.Incident.RECOVERY);
    }

    private static String shorten(String words) {
        return words.codePointCount(0, words.length()) <= LONGEST
                ? words
                : words.substring(0, words.offsetByCodePoints(0, LONGEST - 3)) + "...";
    }

    /** Lines of at most {@code width} characters, broken between words where there are any. */
    static List<String> wrap(String text, int width) {
        return Pattern.compile("(?s)\\S.{0," + (width - 1) + "}(?=\\s|$)|\\S{1," + width + "}")
                .matcher(text)
                .results()
                .map(line -> line.group().strip())
                .toList();
    }
}
