package dev.contend.harness.format.folder;

import dev.contend.harness.format.write.FileNames;
import dev.contend.harness.format.write.HistogramLog;
import dev.contend.harness.format.write.JmhJson;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.model.ForkFailure;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunManifest;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The files of one run. Those in {@code forks/} are the record; the rest are derived from them and rewritten as the run
 * goes, so the folder is readable at every moment.
 */
public final class RunFolder {

    private static final Path DEFAULT_PARENT = Path.of("results", "runs");
    private static final DateTimeFormatter NAME_FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String RESUME_STATE = "resume.json";

    private static final String FORKS = "forks";
    private static final String REMEDY = "Choose another folder with --out.";

    private final Path path;

    private RunFolder(Path path) {
        this.path = path;
    }

    /** Starts a run in {@code out}, which must be new or empty, or else in a new folder under {@code results/runs}. */
    public static RunFolder create(@Nullable Path out, ResumeState resumeState) throws IOException {
        return new RunFolder(claim(out, resumeState, ""));
    }

    /** Takes an empty folder, chosen as for {@link #create}, by starting a run in its subfolder {@code inner}. */
    public static Path claim(@Nullable Path out, ResumeState resumeState, String inner) {
        String text = Json.text(resumeState);
        Path wanted = out == null ? DEFAULT_PARENT.resolve(NAME_FORMAT.format(resumeState.started())) : out;
        try {
            Path path = wanted;
            for (int attempt = 2; !tryToClaim(path, inner, text); attempt++) {
                if (out != null) {
                    throw new InputException("--out " + out + " is not empty, and a run is never overwritten. "
                            + (Files.exists(out.resolve(inner).resolve(RESUME_STATE))
                                    ? "Add --resume to finish it, or choose another folder."
                                    : REMEDY));
                }
                path = wanted.resolveSibling(wanted.getFileName() + "-" + attempt);
            }
            Path ignore = DEFAULT_PARENT.resolve(".gitignore");
            if (out == null && !Files.exists(ignore)) {
                Files.writeString(ignore, "*\n");
            }
            return path;
        } catch (IOException e) {
            throw InputException.of("Cannot write to " + wanted, e, REMEDY);
        }
    }

    /** The resume state is the first file, so a folder is at every moment either free or ready to be resumed. */
    private static boolean tryToClaim(Path path, String inner, String resumeState) throws IOException {
        if (!isEmpty(Files.createDirectories(path))) {
            return false;
        }
        Path file = Files.createDirectories(path.resolve(inner)).resolve(RESUME_STATE);
        try {
            // Of two runs that found it empty, one gets to make this.
            Files.writeString(file, resumeState, StandardOpenOption.CREATE_NEW);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (IOException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    /** Empty subfolders do not count, since a run that is stopped as it starts can leave them. */
    public static boolean isEmpty(Path folder) throws IOException {
        for (Path child : list(folder)) {
            if (!Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) || !isEmpty(child)) {
                return false;
            }
        }
        return true;
    }

    /** The run in {@code out}, or else the latest unfinished one under {@code results/runs}. */
    public static RunFolder existing(@Nullable Path out) throws IOException {
        if (out == null) {
            return list(DEFAULT_PARENT).reversed().stream()
                    .filter(folder -> Files.exists(folder.resolve(RESUME_STATE)))
                    .findFirst()
                    .map(RunFolder::new)
                    .orElseThrow(() -> new InputException(
                            "--resume: no unfinished run in " + DEFAULT_PARENT + ". Name its folder with --out."));
        }
        if (!Files.exists(out.resolve(RESUME_STATE)) && !Files.exists(out.resolve(ManifestFile.NAME))) {
            throw new InputException("--resume: " + out + " holds no run. Leave out --resume to start one.");
        }
        return new RunFolder(out);
    }

    public static String failureFile(ResultKey key) {
        return "failures/" + FileNames.of(key) + ".txt";
    }

    static String histogramFile(ResultKey key) {
        return "histograms/" + FileNames.of(key) + ".hlog";
    }

    public Path path() {
        return path;
    }

    public Path logs() {
        return path.resolve("logs");
    }

    /** Empty when the run is complete. */
    public Optional<ResumeState> resumeState() {
        Path file = path.resolve(RESUME_STATE);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        int version = Json.load(file, JsonNode.class).path("formatVersion").asInt(0);
        if (version != ResumeState.FORMAT_VERSION) {
            throw new InputException(
                    path + " was started by " + (version > ResumeState.FORMAT_VERSION ? "a newer" : "an older")
                            + " Contend. Resume it with that version.");
        }
        return Optional.of(Json.load(file, ResumeState.class));
    }

    public boolean hasFailures() {
        return ManifestFile.in(path)
                .filter(manifest -> !manifest.failures().isEmpty())
                .isPresent();
    }

    public List<HeatRecord> heats() throws IOException {
        return list(path.resolve(FORKS)).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .map(file -> Json.load(file, HeatRecord.class))
                .sorted(Comparator.comparingInt(HeatRecord::number))
                .toList();
    }

    public void save(HeatRecord heat) throws IOException {
        for (ForkRecord fork : heat.forks()) {
            ForkFailure failure = fork.failure();
            if (failure != null) {
                AtomicFiles.writeText(
                        path.resolve(failureFile(fork.key())),
                        out -> out.write(fork.key().describe() + "\n" + failure.cause() + "\n\n" + failure.detail()));
            }
        }
        Json.save(path.resolve(FORKS).resolve(String.format(Locale.ROOT, "%04d.json", heat.number())), heat);
    }

    /** Brings the tables and the manifest up to date. */
    public void publish(RunManifest manifest, Results results) throws IOException {
        AtomicFiles.writeText(path.resolve("results.csv"), out -> ResultsCsv.write(results.all(), out));
        AtomicFiles.writeText(path.resolve("results.json"), out -> JmhJson.write(results.all(), out));
        ManifestFile.save(path, manifest);
    }

    public void saveHistograms(Results results) throws IOException {
        for (Result result : results.all()) {
            if (!result.latencies().isEmpty()) {
                AtomicFiles.write(path.resolve(histogramFile(result.key())), out -> HistogramLog.write(result, out));
            }
        }
    }

    /** The last step of a run: until now it can be resumed. */
    public void markComplete() throws IOException {
        if (list(logs()).isEmpty()) {
            Files.deleteIfExists(logs());
        }
        Files.deleteIfExists(path.resolve(RESUME_STATE));
    }

    private static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
