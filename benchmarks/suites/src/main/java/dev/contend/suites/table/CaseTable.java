package dev.contend.suites.table;

import dev.contend.harness.measure.plan.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The cases of a suite on one machine. Where two rows give the same case, it gets the contenders of both. */
public final class CaseTable {
    /** The runs that a row is part of. */
    public enum In {
        /** The quick profile, and the tour, which has time to settle only a few cases. */
        TOUR,
        TOUR_ONLY,
        QUICK,
        FULL
    }

    private final String prefix;
    private final List<Map.Entry<In, Workload>> rows = new ArrayList<>();

    CaseTable(String prefix) {
        this.prefix = prefix;
    }

    /** The rows of one benchmark, which end in values for these parameters. */
    public Rows of(String method, String... parameters) {
        return new Rows(prefix + method, List.of(parameters));
    }

    List<Workload> in(In... runs) {
        return rows.stream()
                .filter(row -> List.of(runs).contains(row.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    public final class Rows {
        private final String benchmark;
        private final List<String> parameters;
        private boolean fixedThreads;
        private int leastCores = 1;

        private Rows(String benchmark, List<String> parameters) {
            this.benchmark = benchmark;
            this.parameters = parameters;
        }

        /** For a benchmark that makes sense only with the threads of its rows. */
        public Rows fixedThreads() {
            fixedThreads = true;
            return this;
        }

        public Rows needingCores(int least) {
            leastCores = least;
            return this;
        }

        public void row(In in, int threads, int cores, Collection<? extends Contender> contenders, Object... values) {
            if (values.length != parameters.size()) {
                throw new IllegalArgumentException(benchmark + " takes values for " + parameters);
            }
            var params = new HashMap<String, String>();
            for (int i = 0; i < parameters.size(); i++) {
                params.put(parameters.get(i), values[i].toString());
            }
            rows.add(Map.entry(
                    in,
                    new Workload(
                            benchmark,
                            threads,
                            cores,
                            params,
                            Contender.labels(contenders),
                            fixedThreads,
                            leastCores)));
        }
    }
}
