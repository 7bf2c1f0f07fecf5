package dev.contend.simulation.search;

import dev.contend.simulation.Observer;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One breadth-first search, so that the first violation found has a shortest trace. */
final class Exploration {
    private static final int STATES_BETWEEN_LOOKS = 256;
    private static final long REPORT_NANOS = 2_000_000_000;

    /** Keeps every position within an {@code int}. */
    private static final long MOST_BYTES = 8L << 30;

    /** The moves that lead from the start to a violation, and how it is found there. */
    private record Finding(List<Move> path, Stimulus.@Nullable Kind ending) {}

    private final SystemModel model;
    private final StateSet states;
    private final ProgressGraph graph = new ProgressGraph();
    private final IntList parents = new IntList();

    /** For each state, the place of the move that first led to it among its parent's. */
    private final IntList causes = new IntList();

    private final List<Move> prefix = new ArrayList<>();
    private long transitions;
    private @Nullable String limit;

    Exploration(SystemModel model) {
        this.model = model;
        states = new StateSet(model.nodes);
    }

    SearchResult run(
            List<String> schedule,
            long mostStates,
            long mostBytes,
            Consumer<SearchResult> progress,
            Observer observer) {
        Finding finding = follow(schedule);
        if (finding == null) {
            finding = explore(mostStates, Math.min(mostBytes, MOST_BYTES), progress);
        }
        if (finding == null && limit == null) {
            finding = findTrap();
        }
        return result(Optional.ofNullable(finding).map(found -> narrate(found, observer)));
    }

    private SearchResult result(Optional<Counterexample> counterexample) {
        int depth = prefix.size();
        for (int state = states.size() - 1; state > 0; state = parents.get(state)) {
            depth++;
        }
        return new SearchResult(states.size(), transitions, depth, Optional.ofNullable(limit), counterexample);
    }

    private @Nullable Finding follow(List<String> schedule) {
        var state = new GlobalState(model.nodes);
        Violation violation = new SearchStep(model, state, null).begin();
        while (violation == null && prefix.size() < schedule.size()) {
            String label = schedule.get(prefix.size());
            List<Move> moves = model.moves(state);
            List<String> labels = moves.stream().map(move -> move.label(state)).toList();
            if (!labels.contains(label)) {
                throw new IllegalArgumentException(
                        "Move " + (prefix.size() + 1) + " of the schedule, '" + label + "', is not possible; possible "
                                + (labels.isEmpty() ? "is none" : "are " + String.join(", ", labels))
                                + ".\nIf the algorithm has changed, search again without the schedule.");
            }
            prefix.add(moves.get(labels.indexOf(label)));
            violation = new SearchStep(model, state, null).make(prefix.getLast());
        }
        return violation != null ? new Finding(prefix, null) : discovered(state, states.add(state), 0, 0);
    }

    private @Nullable Finding explore(long mostStates, long mostBytes, Consumer<SearchResult> progress) {
        long reported = System.nanoTime();
        for (int from = 0; from < states.size(); from++) {
            if (states.size() > mostStates) {
                limit = String.format(Locale.ROOT, "the limit of %,d states", mostStates);
                return null;
            }
            if (from % STATES_BETWEEN_LOOKS == 0) {
                if (bytes() > mostBytes) {
                    limit = "the limit of " + (mostBytes >> 20) + " MB of memory";
                    return null;
                }
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("The search was interrupted");
                }
                if (System.nanoTime() - reported > REPORT_NANOS) {
                    reported = System.nanoTime();
                    progress.accept(result(Optional.empty()));
                }
            }
            Finding finding = expand(from);
            if (finding != null) {
                return finding;
            }
        }
        return null;
    }

    private long bytes() {
        return states.bytes()
                + graph.bytes()
                + parents.bytes()
                + causes.bytes()
                + model.bytes()
                + (long) states.size() * ProgressGraph.BYTES_TO_ANALYSE;
    }

    private @Nullable Finding expand(int from) {
        GlobalState state = states.get(from);
        List<Move> moves = model.moves(state);
        for (int place = 0; place < moves.size(); place++) {
            Move move = moves.get(place);
            GlobalState next = state.copy();
            transitions++;
            if (new SearchStep(model, next, null).make(move) != null) {
                List<Move> path = pathTo(from);
                path.add(move);
                return new Finding(path, null);
            }
            int to = states.add(next);
            if (!move.optional()) {
                graph.add(to);
            }
            Finding finding = to == parents.size() ? discovered(next, to, from, place) : null;
            if (finding != null) {
                return finding;
            }
        }
        graph.finishState();
        return null;
    }

    /** A run can end where nothing has to happen. */
    private @Nullable Finding discovered(GlobalState state, int number, int parent, int cause) {
        parents.add(parent);
        causes.add(cause);
        boolean atRest = state.stopped
                || (state.pending.isEmpty() && model.moves(state).stream().allMatch(Move::optional));
        return atRest
                ? judge(state, number, state.stopped ? Stimulus.Kind.END_STOPPED : Stimulus.Kind.END_SILENT)
                : null;
    }

    private @Nullable Finding judge(GlobalState state, int number, Stimulus.Kind ending) {
        return new SearchStep(model, state.copy(), null).judge(ending) == null
                ? null
                : new Finding(pathTo(number), ending);
    }

    private @Nullable Finding findTrap() {
        return graph.traps().stream()
                .mapToObj(number -> judge(states.get(number), number, Stimulus.Kind.END_WITHOUT_PROGRESS))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private List<Move> pathTo(int number) {
        List<Move> path = new ArrayList<>();
        for (int state = number; state > 0; state = parents.get(state)) {
            path.add(model.moves(states.get(parents.get(state))).get(causes.get(state)));
        }
        path.addAll(prefix.reversed());
        return new ArrayList<>(path.reversed());
    }

    private Counterexample narrate(Finding finding, Observer observer) {
        var narrator = new Narrator(model.messages, observer);
        var state = new GlobalState(model.nodes);
        List<String> schedule = new ArrayList<>();
        Violation violation = new SearchStep(model, state, narrator).begin();
        for (Move move : finding.path()) {
            schedule.add(move.label(state));
            narrator.nextStep();
            violation = new SearchStep(model, state, narrator).make(move);
        }
        if (finding.ending() != null) {
            violation = new SearchStep(model, state, null).judge(finding.ending());
        }
        return narrator.end(Objects.requireNonNull(violation), schedule);
    }
}
