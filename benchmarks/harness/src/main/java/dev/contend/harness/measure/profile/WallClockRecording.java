package dev.contend.harness.measure.profile;

import dev.contend.harness.analysis.profile.StackSamples;
import dev.contend.harness.analysis.profile.StackSamples.Frame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Reads what {@link dev.contend.agent.Sampler} has recorded, and keeps the samples that bear on the score. */
final class WallClockRecording {
    /** The method in which JMH's generated code times a benchmark, such as {@code parse_thrpt_jmhStub}. */
    private static final String TIMED_LOOP = "_jmhStub";

    private static final Set<String> JAVA_FRAMES = Set.of("Interpreted", "JIT compiled", "Inlined", "C1 compiled");
    private static final Pattern HARNESS =
            Pattern.compile("org\\.openjdk\\.jmh\\.runner\\.BenchmarkHandler.*|dev\\.contend\\.agent\\.ForkMain");

    private final Map<List<Frame>, Integer> counts = new HashMap<>();
    private int elapsed;
    private int blocked;

    private WallClockRecording() {}

    static StackSamples read(Path file) throws IOException {
        var recording = new WallClockRecording();
        try (var events = new RecordingFile(file)) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                if (event.getEventType().getName().equals("profiler.WallClockSample")
                        && event.getStackTrace() != null) {
                    recording.add(
                            stackOf(event), event.getInt("samples"), "STATE_SLEEPING".equals(event.getString("state")));
                }
            }
        }
        return new StackSamples(recording.counts, recording.elapsed, recording.blocked);
    }

    private static List<Frame> stackOf(RecordedEvent event) {
        return event.getStackTrace().getFrames().reversed().stream()
                .filter(frame -> JAVA_FRAMES.contains(frame.getType()))
                .map(RecordedFrame::getMethod)
                .map(method -> new Frame(method.getType().getName(), method.getName()))
                // A lambda's class and a method handle's have another name in each fork, and only pass the call on.
                .filter(frame -> !frame.className().contains("$$Lambda")
                        && !frame.className().contains("LambdaForm$"))
                .toList();
    }

    private void add(List<Frame> stack, int samples, boolean asleep) {
        int loop = IntStream.range(0, stack.size())
                .filter(depth -> stack.get(depth).method().endsWith(TIMED_LOOP))
                .findFirst()
                .orElse(-1);
        if (loop < 0) {
            // A thread that the benchmark has started counts while it works. It may sleep for ever.
            if (!asleep
                    && !stack.isEmpty()
                    && stack.stream()
                            .noneMatch(
                                    frame -> HARNESS.matcher(frame.className()).matches())) {
                counts.merge(stack, samples, Integer::sum);
            }
            return;
        }
        List<Frame> timed = stack.subList(Math.min(loop + 1, stack.size() - 1), stack.size());
        if (!isFixture(timed.getFirst(), stack.get(loop))) {
            counts.merge(List.copyOf(timed), samples, Integer::sum);
            elapsed += samples;
            blocked += asleep ? samples : 0;
        }
    }

    /** The loop also calls the set-up for each invocation, but leaves it out of the time. */
    private static boolean isFixture(Frame called, Frame loop) {
        return !called.equals(loop)
                && !loop.method().startsWith(called.method() + "_")
                && !called.className().startsWith("org.openjdk.jmh.infra.");
    }
}
