package dev.contend.harness.format.write;

import static dev.contend.harness.model.Samples.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FileNamesTest {
    @Test
    void isReadable() {
        assertThat(FileNames.of(key("com.acme.MyLock", 4)))
                .matches("Locks-throughput_impl-com-acme-MyLock_4t_2c_[0-9a-f]{12}");
    }

    @Test
    void tellsApartKeysThatReadAlike() {
        var keys = new ArrayList<>(Stream.of("a", "A", "a.", "a/", "\ud800", "\ud801", "x".repeat(300), "x".repeat(301))
                .map(name -> key(name, 1))
                .toList());
        keys.add(new ResultKey("p.A.b", Mode.THROUGHPUT, 1, null, Map.of()));
        keys.add(new ResultKey("q.A.b", Mode.THROUGHPUT, 1, null, Map.of()));
        keys.add(new ResultKey("q.A.b", Mode.AVERAGE_TIME, 1, null, Map.of()));
        keys.add(new ResultKey("A.b", Mode.THROUGHPUT, 1, 1, Map.of("a-", "b")));
        keys.add(new ResultKey("A.b", Mode.THROUGHPUT, 1, 1, Map.of("a", "-b")));
        assertThat(keys).map(key -> FileNames.of(key).toLowerCase(Locale.ROOT)).doesNotHaveDuplicates();
    }

    @Property(seed = "1", tries = 200)
    void isPortableWhateverTheNames(@ForAll String benchmark, @ForAll Map<String, String> params) {
        assertThat(FileNames.of(new ResultKey(benchmark, Mode.THROUGHPUT, null, null, params)))
                .matches("\\w[\\w-]{12,112}");
    }

    @Test
    void leavesOutTheOuterClassThatTablesShow() {
        var key = new ResultKey("com.acme.Maps.Small.get", Mode.THROUGHPUT, 1, null, Map.of());

        assertThat(key.shortName()).isEqualTo("Maps.Small.get");
        assertThat(FileNames.of(key)).startsWith("Small-get_");
    }
}
