package dev.contend.harness.format.write;

import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.latencies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;

class HistogramLogTest {
    private static final Result RESULT = new Result(
            key("a", 1),
            List.of(),
            List.of(latencies(5, 70, 9_000_000), latencies(), latencies(42)),
            null,
            null,
            List.of());

    @Test
    void hdrHistogramReadsBackOneIntervalForEachFork() throws IOException {
        var out = new ByteArrayOutputStream();
        HistogramLog.write(RESULT, out);
        try (var reader = new HistogramLogReader(new ByteArrayInputStream(out.toByteArray()))) {
            for (var fork : RESULT.latencies()) {
                assertThat(reader.nextIntervalHistogram()).isEqualTo(fork.toHistogram());
            }
            assertThat(reader.nextIntervalHistogram()).isNull();
        }
    }

    @Test
    void reportsAnErrorOfTheStream() throws IOException {
        var closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> HistogramLog.write(RESULT, closed)).isInstanceOf(IOException.class);
    }
}
