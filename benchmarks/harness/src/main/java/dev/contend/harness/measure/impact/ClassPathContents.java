package dev.contend.harness.measure.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.model.input.Arguments;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The classes and resources that a fork finds on its class path, whatever jars or folders hold them. */
public final class ClassPathContents implements Closeable {
    static final String CLASS = ".class";

    /** They change with each build or each new benchmark. JMH's two lists are compared through the catalog. */
    private static final Pattern BOOKKEEPING =
            Pattern.compile("META-INF/(MANIFEST\\.MF|BenchmarkList|CompilerHints|maven/.*)");

    private final Runtime.Version jdk;
    private final Set<Path> visited = new HashSet<>();
    private final List<JarFile> jars = new ArrayList<>();
    private final NavigableMap<String, List<Copy>> copies = new TreeMap<>();

    private interface Reader {
        InputStream open() throws IOException;
    }

    /** @param checksum null in a folder, where it takes reading the file */
    private record Copy(Reader reader, @Nullable Long checksum) {
        byte[] bytes() {
            try (InputStream in = reader.open()) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        long crc() {
            if (checksum != null) {
                return checksum;
            }
            var crc = new CRC32();
            crc.update(bytes());
            return crc.getValue();
        }
    }

    public ClassPathContents(Catalog catalog) throws IOException {
        jdk = Runtime.Version.parse(catalog.jdkVersion());
        for (Path path : catalog.classpath()) {
            add(path);
        }
    }

    private void add(Path path) throws IOException {
        if (!Files.exists(path) || !visited.add(path.toRealPath())) {
            return;
        }
        if (Files.isDirectory(path)) {
            try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                files.filter(Files::isRegularFile)
                        .forEach(file -> add(
                                path.relativize(file).toString().replace(File.separatorChar, '/'),
                                new Copy(() -> Files.newInputStream(file), null)));
            }
            return;
        }
        var jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, jdk);
        jars.add(jar);
        jar.versionedStream()
                .filter(entry -> !entry.isDirectory())
                .forEach(entry -> add(entry.getName(), new Copy(() -> jar.getInputStream(entry), entry.getCrc())));
        Manifest manifest = jar.getManifest();
        String named = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        for (String neighbour : Arguments.split(named == null ? "" : named)) {
            add(path.toRealPath()
                    .resolveSibling(URLDecoder.decode(
                            neighbour.replaceFirst("^file:", "").replace("+", "%2B"), UTF_8)));
        }
    }

    private void add(String name, Copy copy) {
        if (!BOOKKEEPING.matcher(name).matches()) {
            copies.computeIfAbsent(name, _ -> new ArrayList<>()).add(copy);
        }
    }

    NavigableSet<String> names() {
        return copies.navigableKeySet();
    }

    boolean has(String name) {
        return copies.containsKey(name);
    }

    /** Of every copy, since {@code getResources} finds them all; but only the first copy of a class counts. */
    List<Long> checksums(String name) {
        return copies.getOrDefault(name, List.of()).stream()
                .limit(name.endsWith(CLASS) ? 1 : Long.MAX_VALUE)
                .map(Copy::crc)
                .toList();
    }

    /** Of every copy, in the class path's order. */
    Stream<byte[]> read(String name) {
        return copies.getOrDefault(name, List.of()).stream().map(Copy::bytes);
    }

    /** Names and checksums, the same for two builds of one code. Of a folder only the classes: a run may be writing there. */
    public String listing() {
        var listing = new StringBuilder();
        copies.forEach((name, all) -> all.stream()
                .filter(copy -> copy.checksum != null || name.endsWith(CLASS))
                .forEach(copy -> listing.append(name).append(copy.crc())));
        return listing.toString();
    }

    @Override
    public void close() throws IOException {
        for (JarFile jar : jars) {
            jar.close();
        }
    }
}
