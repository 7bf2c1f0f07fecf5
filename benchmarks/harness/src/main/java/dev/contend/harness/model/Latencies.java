package dev.contend.harness.model;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** An immutable histogram of nanoseconds, in HdrHistogram's compressed form and Base64. */
public record Latencies(String encoded) {
    public static Latencies of(Histogram histogram) {
        var buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity() + 64);
        int length = histogram.encodeIntoCompressedByteBuffer(buffer);
        return new Latencies(Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
    }

    /** All the values of one histogram or more, at the precision of the first, since a run can have thousands. */
    public static Histogram merge(List<Latencies> parts) {
        Histogram sum = parts.getFirst().toHistogram();
        sum.setAutoResize(true);
        parts.stream().skip(1).forEach(part -> sum.add(part.toHistogram()));
        return sum;
    }

    public Histogram toHistogram() {
        try {
            return Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(encoded)), 0);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("not a compressed HdrHistogram", e);
        }
    }
}
