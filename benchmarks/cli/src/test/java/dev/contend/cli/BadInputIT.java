package dev.contend.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.input.PathPatterns;
import java.io.File;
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
                    run mutex -p hold=long | not a time such as 500ns
                    run mutex --vm serial | NAME=
                    run mutex --vm a= --vm a=-Xss1m | given twice
                    run mutex --vm old=nowhere | neither a java launcher
                    run mutex --vm odd=-XX:+NoSuchFlag | --vm odd
                    run mutex -p hold | NAME=VALUE
                    run channel -p capacity=lots | a whole number from 0 to 65536, or unbounded
                    run channel -p capacity=16 -p impl=synchronous | synchronous has only capacity 0
                    run chain --threads 1 | needs 2 threads or more
                    run channel --classpath Locks.jar --impl com.acme.Locks$Sound | must implement or extend java.util.concurrent.BlockingQueue
                    run --classpath Locks.jar --impl com.acme.Locks$Sund | Did you mean 'com.acme.Locks$Sound'?
                    run --classpath Locks.jar --impl com.acme.Locks | must implement or extend java.util.concurrent.locks.Lock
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
        // Without the suites, which a jar that has no benchmarks would take for its own.
        String libraries = PathPatterns.matching(Command.TARGET.resolve("lib"), "*.jar").stream()
                .map(Path::toString)
                .filter(jar -> !jar.contains("contend-suites"))
                .collect(joining(File.pathSeparator));
        var outcome = Command.call(folder, line, "--classpath", libraries);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.err().lines()).hasSizeLessThanOrEqualTo(2);
        assertThat(Path.of("results")).doesNotExist();
    }
}
