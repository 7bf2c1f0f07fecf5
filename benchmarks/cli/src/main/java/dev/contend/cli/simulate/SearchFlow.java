package dev.contend.cli.simulate;

import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.InputException;
import dev.contend.simulation.Observer;
import dev.contend.simulation.search.Counterexample;
import dev.contend.simulation.search.ExhaustiveSearch;
import dev.contend.simulation.search.SearchResult;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code simulate --exhaustive} from start to end. */
final class SearchFlow {
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,6}) ?([mg])b?", Pattern.CASE_INSENSITIVE);

    private SearchFlow() {}

    /** Returns whether no property can be violated, and throws {@link InputException} if a limit leaves that open. */
    static boolean run(SimulationSetup setup, GivenOptions given, SimulateFlow.Format format, Terminal terminal) {
        Optional<TraceFile> trace = TraceFile.read(given, setup);
        List<String> schedule = given.items(SimulateOption.SCHEDULE, List::of);
        ExhaustiveSearch search = ExhaustiveSearch.of(setup.experiments(), setup.conditions())
                .after(schedule)
                .withMostStates(given.one(SimulateOption.MAX_STATES, OptionValues::count)
                        .orElse(Long.MAX_VALUE));
        SearchResult result;
        try {
            result = given.one(SimulateOption.MAX_MEMORY, SearchFlow::bytes)
                    .map(search::withMostBytes)
                    .orElse(search)
                    .run(
                            sofar -> terminal.tell("Searching: " + SearchReport.extent(sofar)),
                            trace.<Observer>map(TraceFile::recording).orElse(Observer.NONE));
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
        List<String> moves =
                result.counterexample().map(Counterexample::schedule).orElse(schedule);
        var report = new SearchReport(
                setup,
                result,
                schedule.size(),
                given.replay(setup.algorithm(), SimulateOption.SCHEDULE, String.join(",", moves)));
        trace.ifPresent(file -> result.counterexample()
                .ifPresentOrElse(
                        found -> file.write(DiagramSubject.of(report, found), terminal),
                        () -> terminal.tell(file.path() + " is not written, since there is no violation to draw.")));
        terminal.print(format == SimulateFlow.Format.JSON ? report.json() : report.text());
        result.limit().ifPresent(limit -> {
            throw new InputException(
                    "No verdict: " + limit
                            + " ended the search.\nUse fewer nodes, requests or faults, or raise --max-states, --max-memory or the heap.");
        });
        return result.passed();
    }

    private static long bytes(String text) {
        Matcher size = SIZE.matcher(text.strip());
        OptionValues.require(size.matches(), "expected a size such as 500m or 4g");
        long bytes = Long.parseLong(size.group(1)) << (size.group(2).equalsIgnoreCase("g") ? 30 : 20);
        long heap = Runtime.getRuntime().maxMemory();
        OptionValues.require(
                bytes <= heap, "the heap has only " + (heap >> 20) + " MB. Raise it, as with JDK_JAVA_OPTIONS=-Xmx8g");
        return bytes;
    }
}
