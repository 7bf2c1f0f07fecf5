package dev.contend.harness.analysis.profile;

import dev.contend.harness.analysis.profile.StackSamples.Frame;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** Made-up profiles of a benchmark that calls a lexer and a parser, which calls the JDK. */
public final class Profiles {
    static final Frame RUN = new Frame("a.Bench", "run");
    static final Frame PARSE = new Frame("a.Parser", "parse");
    static final Frame LEX = new Frame("a.Lexer", "<init>");

    private static final Frame HASH = new Frame("java.util.HashMap", "get");

    private Profiles() {}

    /** A sample for each nanosecond, with 3% of noise. */
    static ProfileDiff.Fork fork(int lexing, int parsing, double bytes, Random random) {
        int lexed = (int) (lexing * random.nextGaussian(1, 0.03));
        int parsed = (int) (parsing * random.nextGaussian(1, 0.03));
        return new ProfileDiff.Fork(
                new StackSamples(
                        Map.of(List.of(RUN, LEX), lexed, List.of(RUN, PARSE, HASH), parsed), lexed + parsed, 0),
                lexed + parsed,
                bytes,
                0);
    }

    /** Three pairs, in which the lexer goes from 200 ns to this. */
    static Explanation explain(int lexing, double bytes, Predicate<Frame> changed, Random random) {
        var diff = new ProfileDiff(1000, changed);
        for (int pair = 0; pair < 3; pair++) {
            diff.add(fork(200, 800, 100, random), fork(lexing, 800, bytes, random));
        }
        return diff.explain(200);
    }

    public static Explanation ofASlowerLexer() {
        return explain(400, 164, _ -> false, new Random(1));
    }
}
