package dev.contend.simulation.user;

import dev.contend.protocol.Message;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.search.AlgorithmException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;

/** Runs one seed twice, since a seed means nothing unless the nodes are deterministic. */
public final class ReplayCheck {
    private ReplayCheck() {}

    /** Throws {@link AlgorithmException} unless both runs send the same messages at the same times, and end alike. */
    public static void require(Supplier<? extends Experiment> experiments, NetworkConditions conditions) {
        if (!digest(experiments.get(), conditions).equals(digest(experiments.get(), conditions))) {
            throw AlgorithmException.notDeterministic(
                    "The nodes behaved differently when seed " + conditions.seed() + " was run again");
        }
    }

    private static List<Object> digest(Experiment experiment, NetworkConditions conditions) {
        var checksum = new CRC32();
        RunSummary run = Simulator.run(experiment, conditions, DurationSink.NONE, new Observer() {
            @Override
            public void message(int from, int to, Message message, long sent, long due, Fate fate) {
                // The text of an array or a plain object has its address.
                String text =
                        from + " " + to + " " + sent + " " + message.toString().replaceAll("@\\p{XDigit}+", "");
                checksum.update(text.getBytes(StandardCharsets.UTF_8));
            }
        });
        return List.of(
                checksum.getValue(),
                run.sent(),
                run.time(),
                run.ending(),
                run.violations().size());
    }
}
