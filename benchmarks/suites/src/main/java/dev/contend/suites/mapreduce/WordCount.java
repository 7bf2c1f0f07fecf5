package dev.contend.suites.mapreduce;

import dev.contend.parallel.MapReduce;
import dev.contend.parallel.Partitioning;
import dev.contend.parallel.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collector;
import java.util.stream.IntStream;

/** How often each word occurs in some lines. The partial results are hash maps, so each one costs a merge. */
final class WordCount implements Problem<Map<String, Integer>> {
    private static final int VOCABULARY = 500;
    private static final int WORDS_IN_A_LINE = 10;

    private static final Collector<String, Map<String, Integer>, Map<String, Integer>> COUNTING =
            Collector.of(HashMap::new, WordCount::addLine, WordCount::merge, Collector.Characteristics.UNORDERED);

    private final List<String> lines = new ArrayList<>();
    private final Map<String, Integer> expected = new HashMap<>();

    WordCount(int words) {
        var random = new SplittableRandom(1);
        for (int written = 0; written < words; written += WORDS_IN_A_LINE) {
            var line = new StringBuilder();
            for (int i = written; i < Math.min(words, written + WORDS_IN_A_LINE); i++) {
                // Zipf's law: a word's frequency is inverse to its rank.
                String word = "w" + (int) Math.pow(VOCABULARY, random.nextDouble());
                expected.merge(word, 1, Integer::sum);
                line.append(word).append(' ');
            }
            lines.add(line.toString());
        }
    }

    @Override
    public Map<String, Integer> loop() {
        return count(lines);
    }

    @Override
    public Map<String, Integer> byElement(Workers workers) throws InterruptedException {
        return MapReduce.of(lines).on(workers).collect(COUNTING);
    }

    @Override
    public Map<String, Integer> byPartition(Workers workers) throws InterruptedException {
        return MapReduce.of(lines)
                .on(workers)
                .partitioned(Partitioning.equalShares())
                .mapPartitions(part -> count(part.elements()))
                .reduce(WordCount::merge)
                .orElseThrow();
    }

    @Override
    public Map<String, Integer> streamByElement() {
        return lines.parallelStream().collect(COUNTING);
    }

    @Override
    public Map<String, Integer> streamByPartition(int shares) {
        return IntStream.range(0, shares)
                .parallel()
                .mapToObj(share -> count(lines.subList(
                        Problem.start(share, shares, lines.size()), Problem.start(share + 1, shares, lines.size()))))
                .reduce(WordCount::merge)
                .orElseThrow();
    }

    private static Map<String, Integer> count(List<String> lines) {
        var counts = new HashMap<String, Integer>();
        for (String line : lines) {
            addLine(counts, line);
        }
        return counts;
    }

    private static void addLine(Map<String, Integer> counts, String line) {
        int start = 0;
        while (start < line.length()) {
            int end = line.indexOf(' ', start);
            counts.merge(line.substring(start, end), 1, Integer::sum);
            start = end + 1;
        }
    }

    private static Map<String, Integer> merge(Map<String, Integer> into, Map<String, Integer> other) {
        other.forEach((word, count) -> into.merge(word, count, Integer::sum));
        return into;
    }

    @Override
    public void check(Map<String, Integer> answer) {
        if (!answer.equals(expected)) {
            throw new AssertionError("the counts are not those of the words that were written");
        }
    }
}
