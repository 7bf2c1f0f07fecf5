package dev.contend.harness.report.answer;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import java.util.List;

/** What a workload's contenders are ranked by, and the words for it. */
public enum Criterion {
    SPEED(Metric.PRIMARY, "is fastest", "%s as fast as %s"),
    MESSAGES(MetricDescriptor.MESSAGES, "sends the fewest messages", "ahead of %2$s, which sends %1$s as many"),
    VIRTUAL_TIME(MetricDescriptor.VIRTUAL_TIME, "is fastest in simulated time", "%s as fast in simulated time as %s");

    public final String metric;
    public final String wins;
    private final String margin;

    Criterion(String metric, String wins, String margin) {
        this.metric = metric;
        this.wins = wins;
        this.margin = margin;
    }

    /** An algorithm that is quick to simulate need not be quick, so a simulator's own score never counts. */
    public static Criterion of(List<Result> contenders) {
        List<Result> simulated = contenders.stream().filter(Result::isSimulated).toList();
        if (simulated.isEmpty()) {
            return SPEED;
        }
        return simulated.stream()
                        .allMatch(result ->
                                result.metric(MetricDescriptor.MESSAGES).isPresent())
                ? MESSAGES
                : VIRTUAL_TIME;
    }

    /** Says how far ahead of {@code loser} the winner is, given a ratio such as {@code 1.80x}. */
    public String margin(String times, String loser) {
        return margin.formatted(times, loser);
    }
}
