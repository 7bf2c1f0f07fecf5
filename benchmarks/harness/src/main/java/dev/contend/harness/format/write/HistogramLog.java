package dev.contend.harness.format.write;

import dev.contend.harness.model.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.HdrHistogram.HistogramLogWriter;

/** A result's latencies as an HdrHistogram log, with one interval for each fork. */
public final class HistogramLog {
    /** The format's tools take values as nanoseconds and the column of maxima as milliseconds. */
    private static final double NANOS_PER_MILLI = 1e6;

    private HistogramLog() {}

    /** Writes and flushes the log, and leaves {@code out} open. */
    public static void write(Result result, OutputStream out) throws IOException {
        // HistogramLogWriter swallows I/O errors, so it must not write to the real stream.
        var buffer = new ByteArrayOutputStream();
        var log = new HistogramLogWriter(buffer);
        log.outputLogFormatVersion();
        log.outputComment("Nanoseconds. Each interval is one fork, and its timestamp is the fork's number.");
        log.outputLegend();
        for (int fork = 0; fork < result.latencies().size(); fork++) {
            log.outputIntervalHistogram(
                    fork, fork + 1, result.latencies().get(fork).toHistogram(), NANOS_PER_MILLI);
        }
        log.close();
        buffer.writeTo(out);
        out.flush();
    }
}
