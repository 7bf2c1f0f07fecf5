package dev.contend.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.format.folder.AtomicFiles;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The page and the plots in a folder that may hold anything else. Each file ends in a checksum of its name and content,
 * so that only a file written here, and untouched since, is ever replaced or removed.
 */
public final class ReportFiles {
    private static final String SEAL = "<!-- Drawn by Contend: %08x -->\n";
    private static final int SEAL_LENGTH = SEAL.formatted(0).length();

    private final Path folder;

    public ReportFiles(Path folder) {
        this.folder = folder;
    }

    public Path page() {
        return folder.resolve("report.html");
    }

    public Path plots() {
        return folder.resolve("plots");
    }

    /** Throws an {@link InputException} if the page would replace someone else's file. */
    public void requireRoom() throws IOException {
        if (!isFree(page())) {
            throw new InputException(page()
                    + " was not written by Contend, or has been edited. Move it, or choose another folder with --out.");
        }
    }

    public void writePage(String html) throws IOException {
        requireRoom();
        write(page(), html);
    }

    /**
     * Replaces the plots of an earlier report.
     *
     * @param plots by file name
     * @return those not written, since someone else's file has the name
     */
    public List<String> writePlots(Map<String, String> plots) throws IOException {
        for (Path old : PathPatterns.matching(plots(), "*.svg")) {
            if (!plots.containsKey(String.valueOf(old.getFileName())) && isFree(old)) {
                Files.deleteIfExists(old);
            }
        }
        var taken = new ArrayList<String>();
        for (var plot : plots.entrySet()) {
            Path file = plots().resolve(plot.getKey());
            if (isFree(file)) {
                write(file, plot.getValue());
            } else {
                taken.add(plot.getKey());
            }
        }
        return taken;
    }

    private static void write(Path file, String text) throws IOException {
        byte[] content = text.getBytes(UTF_8);
        AtomicFiles.write(file, out -> {
            out.write(content);
            out.write(seal(file, content, content.length));
        });
    }

    private static boolean isFree(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        }
        byte[] all = Files.readAllBytes(file);
        int length = all.length - SEAL_LENGTH;
        return length >= 0 && Arrays.equals(Arrays.copyOfRange(all, length, all.length), seal(file, all, length));
    }

    private static byte[] seal(Path file, byte[] content, int length) {
        var checksum = new CRC32();
        checksum.update(String.valueOf(file.getFileName()).getBytes(UTF_8));
        checksum.update(content, 0, length);
        return SEAL.formatted(checksum.getValue()).getBytes(UTF_8);
    }
}
