package dev.contend.harness.insight;

import dev.contend.harness.result.ResultKey;
import java.util.List;

/**
 * Which contender to use for one workload.
 *
 * @param workload a case's key without threads and cores
 * @param standings one for each case in which anyone has a score, by cores and then by threads; never empty
 * @param flips a sentence for each place where one clear winner gives way to another
 */
public record Answer(ResultKey workload, String headline, List<Standing> standings, List<String> flips) {
    public Answer {
        standings = List.copyOf(standings);
        flips = List.copyOf(flips);
    }
}
