package dev.contend.simulation.user;

import dev.contend.protocol.Message;
import dev.contend.protocol.Node;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.simulation.search.AlgorithmException;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A user's node whose calls the {@link NodeWatchdog} sees, and whose failures say which call it was. */
final class GuardedNode implements Node {
    private final int id;
    private final Node node;
    private final transient NodeWatchdog watchdog;

    /** Its text is the whole of what a violation says. */
    private static final class NodeFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        NodeFailure(String message, Throwable cause) {
            super(message, cause);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The name of this class would only be in the way.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    GuardedNode(int id, Node node, NodeWatchdog watchdog) {
        this.id = id;
        this.node = node;
        this.watchdog = watchdog;
    }

    /** The innermost line of a stack that is the user's own, as the end of a sentence. */
    static String placeOf(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|dev\\.contend)\\..*"))
                .findFirst()
                .map(frame -> ", at " + frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName()
                        + ":" + frame.getLineNumber() + ")")
                .orElse("");
    }

    private void call(Supplier<String> method, Runnable call) {
        watchdog.enter(id);
        try {
            call.run();
        } catch (AlgorithmException | OutOfMemoryError notItsOwn) {
            throw notItsOwn;
        } catch (RuntimeException | Error thrown) {
            throw new NodeFailure(
                    "node " + id + " threw " + thrown + " in " + method.get() + placeOf(thrown.getStackTrace()),
                    thrown);
        } finally {
            watchdog.leave();
        }
    }

    @Override
    public void start() {
        call(() -> "start()", node::start);
    }

    @Override
    public void recover() {
        call(() -> "recover()", node::recover);
    }

    @Override
    public void command(Message command) {
        call(
                () -> command == ElectionNode.Command.START
                        ? "elect()"
                        : command.type().toLowerCase(Locale.ROOT) + "()",
                () -> node.command(command));
    }

    @Override
    public void receive(int from, Message message) {
        call(() -> "receive(" + from + ", " + message.type() + ")", () -> node.receive(from, message));
    }

    @Override
    public void timeout() {
        call(() -> "timeout()", node::timeout);
    }

    @Override
    public void returned(int to, Message message) {
        call(() -> "returned(" + to + ", " + message.type() + ")", () -> node.returned(to, message));
    }

    @Override
    public void suspect(int other) {
        call(() -> "suspect(" + other + ")", () -> node.suspect(other));
    }
}
