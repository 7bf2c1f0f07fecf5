package dev.contend.cli;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.contend.cli.common.Terminal;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged command, run as a process in a folder of the test's, in a locale that writes decimal commas. */
record Command(Process process, Path outFile, Path errFile) {
    static final Path TARGET = Path.of("target").toAbsolutePath();

    record Outcome(int exit, String out, String err) {}

    static Command start(Path folder, List<String> arguments) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.language=de",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                TARGET.resolve("contend.jar").toString()));
        command.addAll(arguments);
        return startProgram(folder, command);
    }

    static Command startProgram(Path folder, List<String> command) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("CONTEND_JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("CONTEND_LOCK", folder.resolve("lock").toString());
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        builder.environment()
                .put("GITHUB_STEP_SUMMARY", folder.resolve("step-summary").toString());
        if (Files.exists(folder.resolve("secret"))) {
            builder.environment()
                    .put("CONTEND_SECRET_FILE", folder.resolve("secret").toString());
        }
        return new Command(builder.start(), out, err);
    }

    /** The line is split at spaces; {@code more} are arguments that may hold some. */
    static Command start(Path folder, String line, Object... more) throws IOException {
        return start(
                folder,
                Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf))
                        .toList());
    }

    static Outcome run(Path folder, String line, Object... more) throws IOException, InterruptedException {
        return start(folder, line, more).outcome();
    }

    /**
     * Like {@link #run}, in this JVM, for a test that needs no environment or signal of its own. An argument that names
     * something in the folder or follows {@code --out} is made absolute, and the output relative again.
     */
    static Outcome call(Path folder, String line, Object... more) {
        var arguments = new ArrayList<String>();
        for (String word : Stream.concat(
                        Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf))
                .toList()) {
            boolean isFile = !arguments.isEmpty()
                    && (arguments.getLast().equals("--out")
                            || (word.matches("[\\w.].*") && Files.exists(folder.resolve(word.split("/", -1)[0]))));
            arguments.add(isFile ? folder.resolve(word).toString() : word);
        }
        var out = new StringWriter();
        var err = new StringWriter();
        int exit = new Contend(new Terminal(new PrintWriter(out), new PrintWriter(err), false))
                .execute(arguments.toArray(String[]::new));
        return new Outcome(
                exit,
                out.toString().replace(folder + File.separator, ""),
                err.toString().replace(folder + File.separator, ""));
    }

    Outcome outcome() throws IOException, InterruptedException {
        try {
            return new Outcome(process.waitFor(), Files.readString(outFile), Files.readString(errFile));
        } finally {
            process.destroyForcibly();
        }
    }

    static List<NamedCsvRecord> rows(Path run, String metric) throws IOException {
        try (var csv = CsvReader.builder().ofNamedCsvRecord(run.resolve("results.csv"))) {
            return csv.stream()
                    .filter(row -> row.getField("metric").equals(metric))
                    .toList();
        }
    }

    static JsonNode json(Path file) {
        return JsonMapper.shared().readTree(file);
    }
}
