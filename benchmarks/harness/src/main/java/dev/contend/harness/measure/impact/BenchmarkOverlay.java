package dev.contend.harness.measure.impact;

import static dev.contend.harness.measure.impact.ClassPathContents.CLASS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.contend.harness.measure.plan.Catalog;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Lets benchmarks that only the candidate has run on the base's library. */
public final class BenchmarkOverlay {
    private BenchmarkOverlay() {}

    /**
     * The base's class path, behind a temporary jar with whatever the base lacks and with the candidate's benchmark code:
     * the classes that use JMH, and those nested with them.
     */
    public static Catalog over(Catalog base, Catalog candidate) throws IOException {
        Path jar = Files.createTempFile("contend-benchmarks", ".jar");
        jar.toFile().deleteOnExit();
        try (var old = new ClassPathContents(base);
                var now = new ClassPathContents(candidate);
                var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            Set<String> benchmarkCode = now.names().stream()
                    .filter(name -> name.endsWith(CLASS)
                            && now.read(name)
                                    .limit(1)
                                    .anyMatch(bytes -> new String(bytes, ISO_8859_1).contains("org/openjdk/jmh/")))
                    .map(BenchmarkOverlay::outermost)
                    .collect(Collectors.toSet());
            for (String name : now.names()) {
                if (!old.has(name)
                        || (benchmarkCode.contains(outermost(name))
                                && !old.checksums(name).equals(now.checksums(name)))) {
                    out.putNextEntry(new ZipEntry(name));
                    out.write(now.read(name).findFirst().orElseThrow());
                }
            }
        }
        return candidate.on(
                Stream.concat(Stream.of(jar), base.classpath().stream()).toList());
    }

    private static String outermost(String file) {
        return file.replaceFirst("\\$[^/]*\\.class$", CLASS);
    }
}
