package dev.contend.cli.report;

import dev.contend.harness.format.folder.SavedRun;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.report.Redaction;
import dev.contend.harness.report.ReportFiles;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.chart.Charts;
import dev.contend.harness.report.chart.Plots;
import dev.contend.harness.report.page.Page;
import dev.contend.harness.report.page.Report;
import dev.contend.suites.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Writes a report's page and plots into a folder, and says where. */
public final class ReportWriter {
    private static final String REMEDY = "Choose another folder with --out.";

    private final ReportFiles files;
    private final Consumer<String> tell;

    public interface Steps {
        void take(ReportWriter writer) throws IOException;
    }

    private ReportWriter(Path folder, Consumer<String> tell) {
        files = new ReportFiles(folder);
        this.tell = tell;
    }

    /** Refuses a folder that the user named, if a report there would replace anything but one of the same inputs. */
    public static void requireRoom(Path out, List<Path> inputs) {
        try {
            if (Files.exists(out) && !Files.isDirectory(out)) {
                throw new InputException("--out " + out + " is a file. Name a folder.");
            }
            new ReportFiles(out).requireRoom();
            if (SavedRun.at(out).isEmpty()) {
                return;
            }
            for (Path input : inputs) {
                if (Files.isSameFile(out, input)) {
                    return;
                }
            }
        } catch (IOException e) {
            throw unwritable(out, e);
        }
        throw new InputException("--out " + out + " holds a run, whose own report would be replaced. " + REMEDY);
    }

    /** For a report that the user asked for, so that it is an error if there is none. */
    public static void onRequest(Path out, Consumer<String> tell, Report report) {
        try {
            new ReportWriter(out, tell).pageAndPlots(report);
        } catch (IOException e) {
            throw unwritable(out, e);
        }
    }

    private static InputException unwritable(Path out, IOException cause) {
        return InputException.of("Cannot write to " + out, cause, REMEDY);
    }

    /** For a command whose results are saved and whose exit code is decided: nothing that goes wrong here may change them. */
    public static void attempt(Path folder, Consumer<String> tell, Steps steps) {
        try {
            steps.take(new ReportWriter(folder, tell));
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            tell.accept("warning: the report is missing or incomplete, which changes no result: "
                    + (e instanceof InputException ? e.getMessage() : e));
        }
    }

    public void pageAndPlots(Report report) throws IOException {
        List<Chart> charts = page(report);
        if (!charts.isEmpty()) {
            tell.accept("Drawing the plots...");
        }
        save(Plots.render(charts), charts.size());
    }

    /** Returns its charts. The page comes first, since it is quick and shows them all. */
    public List<Chart> page(Report bare) throws IOException {
        Report.requireRoomFor(Math.max(
                bare.results().all().size(),
                Math.max(
                        bare.base().size(),
                        bare.history() == null ? 0 : bare.history().trends().size())));
        Report report = bare.knowing(Suites.traits(), Suites.glossaries());
        var charts = new ArrayList<Chart>();
        if (report.comparison() != null) {
            charts.addAll(Charts.of(report.comparison()));
        }
        if (report.history() != null) {
            charts.addAll(Charts.of(report.history()));
        }
        charts.addAll(Charts.of(report.results()));
        files.writePage(Page.render(new Redaction(Privacy::withoutPaths).of(report), charts));
        tell.accept("The report is " + files.page());
        return charts;
    }

    /** Returns whether they were drawn in time; if not, none is written. */
    public boolean plotsWithin(List<Chart> charts, Duration time) throws IOException {
        if (!time.isPositive()) {
            return false;
        }
        var rendering = new FutureTask<>(() -> Plots.render(charts));
        // A script under way cannot be stopped, and must not keep the JVM alive.
        Thread.ofPlatform().daemon().name("contend-plots").start(rendering);
        try {
            save(rendering.get(time.toNanos(), TimeUnit.NANOSECONDS), charts.size());
            return true;
        } catch (TimeoutException late) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        }
    }

    private void save(Map<String, String> plots, int charts) throws IOException {
        List<String> taken = files.writePlots(plots);
        int written = plots.size() - taken.size();
        if (written > 0) {
            tell.accept((written == 1 ? "1 plot is in " : written + " plots are in ")
                    + files.plots()
                    + (plots.size() < charts
                            ? "; the other " + (charts - plots.size()) + " are only on the page"
                            : ""));
        }
        if (!taken.isEmpty()) {
            tell.accept("warning: in " + files.plots() + ", " + taken.getFirst()
                    + (taken.size() == 1 ? "" : " and " + (taken.size() - 1) + " more")
                    + " stayed unchanged: Contend replaces only files that it wrote and nobody edited.");
        }
    }
}
