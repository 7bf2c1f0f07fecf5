package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void makeFiles() throws IOException {
        UserCode.jar("Locks", folder);
        Files.writeString(folder.resolve("notes.txt"), "not a jar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    run mutx | Did you mean 'mutex'?
                    run mutex -p hodl=1 | Did you mean 'hold'?
                    run mutex -p impl=reentrnt | Did you mean 'reentrant'?
                    run mutex -p hold=long | not a whole number
                    run mutex -p hold | NAME=VALUE
                    run channel -p capacity=lots | a whole number from 0 to 65536, or unbounded
                    run channel -p capacity=16 -p impl=synchronous | synchronous has only capacity 0
                    run chain --threads 1 | needs 2 threads or more
                    run channel --classpath Locks.jar --impl com.acme.Locks$Sound | must implement java.util.concurrent.BlockingQueue
                    run --classpath Locks.jar --impl com.acme.Locks$Sund | Did you mean 'com.acme.Locks$Sound'?
                    run --classpath Locks.jar --impl com.acme.Locks | must implement java.util.concurrent.locks.Lock
                    run --jar Locks.jar | has no JMH benchmarks
                    run --jar notes.txt | cannot be read as a jar
                    run --out notes.txt/run | Cannot write to notes.txt/run
                    run --cores 99999 | available here
                    run --threads 0 | --threads
                    run --prof gcc | Did you mean 'gc'?
                    run --jvm-args -XX:+NoSuchFlag | NoSuchFlag
                    run --resume | no unfinished run
                    run --thraeds 2 | Did you mean '--threads'?
                    """)
    void itIsRefusedInALineOrTwoBeforeAnythingIsMeasured(String line, String message) throws Exception {
        var outcome = Command.call(folder, line, "--classpath", Command.TARGET.resolve("lib/*"));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.err().lines()).hasSizeLessThanOrEqualTo(2);
        assertThat(Path.of("results")).doesNotExist();
    }
}
