package dev.contend.harness.format.write;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.metric;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsCsvTest {
    @Test
    void hasARowForEachMetricAndAColumnForEachParameter() throws IOException {
        var bare = new ResultKey("Maps.get", Mode.AVERAGE_TIME, null, null, Map.of("size", "1,5"));
        String csv = write(
                result(
                        key("a", 4),
                        paired(Direction.HIGHER, 2.5, 2.5),
                        metric("·gc.count", "counts", Direction.NONE, 3)),
                Result.failed(key("b", 4), "hung"),
                result(bare, paired(Direction.LOWER, 1e-7)));
        assertThat(csv).isEqualTo("""
                benchmark,mode,threads,cores,metric,unit,better,score,low,high,forks,param.impl,param.size
                com.acme.Locks.throughput,thrpt,4,2,primary,ops/us,higher,2.5,2.5,2.5,2,a,
                com.acme.Locks.throughput,thrpt,4,2,gc.count,counts,,3.0,,,1,a,
                com.acme.Locks.throughput,thrpt,4,2,primary,,higher,,,,,b,
                Maps.get,avgt,,,primary,ns/op,lower,1.0E-7,,,1,,"1,5"
                """.replace("\n", "\r\n"));
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "=1+1,'=1+1",
                "@sum,'@sum",
                "-Xmx1g,'-Xmx1g",
                "+,'+",
                "''=1,'''=1",
                "'-5,''-5",
                "-5,-5",
                "+1.5e-3,+1.5e-3",
                "'quoted,'quoted",
                "a=b,a=b"
            })
    void guardsFormulasAndNothingElse(String value, String cell) throws IOException {
        assertThat(firstRow(contender(value, 1, 1)).getField("param.impl")).isEqualTo(cell);
    }

    @Property(seed = "1", tries = 200)
    void textAndNumbersComeBack(@ForAll String text, @ForAll long bits) throws IOException {
        double score = Double.longBitsToDouble(bits);
        var row = firstRow(contender(text, 1, score));
        assertThat(row.getField("param.impl").replaceFirst("^'(?='*[=+@-])", ""))
                .isEqualTo(text);
        assertThat(Double.valueOf(row.getField("score"))).isEqualTo(Double.valueOf(score));
    }

    @Test
    void reportsAnErrorOfTheWriter() throws IOException {
        var closed = Writer.nullWriter();
        closed.close();
        assertThatThrownBy(() -> ResultsCsv.write(List.of(contender("a".repeat(20_000), 1, 1)), closed))
                .isInstanceOf(IOException.class);
    }

    private static NamedCsvRecord firstRow(Result result) throws IOException {
        try (var reader = CsvReader.builder().ofNamedCsvRecord(write(result))) {
            return reader.iterator().next();
        }
    }

    private static String write(Result... results) throws IOException {
        var out = new StringWriter();
        ResultsCsv.write(List.of(results), out);
        return out.toString();
    }
}
