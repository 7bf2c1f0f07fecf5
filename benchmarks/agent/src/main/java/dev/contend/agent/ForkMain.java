package dev.contend.agent;

import dev.contend.agent.ForkMessage.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashSet;
import org.openjdk.jmh.runner.BenchmarkException;

/**
 * A fork: one fresh JVM that measures one benchmark at one setting. The agent has no thread of its own in it, so a
 * profiler sees those of a plain JMH fork.
 *
 * <p>The harness starts this JVM with the flags that JMH would have given a fork. A JMH host outside it would have to be
 * the user's version, since the two exchange serialized objects, and would hide the process that we must stop, confine
 * and kill.
 */
public final class ForkMain {
    private ForkMain() {}

    /** Takes the harness's address and port. */
    public static void main(String[] args) throws IOException {
        HarnessSocket link = HarnessSocket.connect(args[0], Integer.parseInt(args[1]));
        try {
            new TurnLoop(link, new JmhTrial(link.receive())).serve();
        } catch (IOException harnessGone) {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Runtime.getRuntime().halt(1);
        } catch (ReflectiveOperationException | InterruptedException | RuntimeException | Error e) {
            try {
                link.send(failure(e));
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }
        // The benchmark may have left threads running.
        System.exit(0);
    }

    private static ForkMessage failure(Throwable thrown) {
        Throwable failure = unwrap(thrown);
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        var chain = new LinkedHashSet<Throwable>();
        Throwable root = failure;
        while (chain.add(root) && root.getCause() != null) {
            root = root.getCause();
        }
        return new ForkMessage(Kind.FAILED)
                .with("thrown", failure.toString())
                .with("rootCause", root.toString())
                .with("trace", trace.toString())
                .with("wrongResult", failure instanceof AssertionError);
    }

    /** JMH wraps what the benchmark threw, as a cause or as suppressed, depending on its version. */
    private static Throwable unwrap(Throwable thrown) {
        if (thrown instanceof InvocationTargetException || thrown instanceof BenchmarkException) {
            Throwable inner = thrown.getSuppressed().length > 0 ? thrown.getSuppressed()[0] : thrown.getCause();
            return inner == null ? thrown : unwrap(inner);
        }
        return thrown;
    }
}
