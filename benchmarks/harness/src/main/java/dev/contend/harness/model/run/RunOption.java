package dev.contend.harness.model.run;

import dev.contend.harness.model.Distance;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import dev.contend.harness.model.input.Spelling;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * An option that decides what is measured. Each is declared here and nowhere else: the command line and its help, {@code
 * contend.toml}, {@code run.json}, resuming and the commands that repeat a run are all made from this list.
 *
 * @param <T> the type of one value
 */
public final class RunOption<T> {
    /** How often an option may be given. */
    public enum Arity {
        ONE,
        /** Several times, each with values between commas. */
        LIST,
        /** Several times. */
        REPEATED
    }

    private static final List<RunOption<?>> ALL = new ArrayList<>();

    /** The arguments that are no options. */
    public static final RunOption<String> PATTERNS = new RunOption<>(
            "",
            "patterns",
            "PATTERN",
            Arity.REPEATED,
            List::of,
            "A suite's name, or a regular expression on benchmark names.");

    // Paths become absolute, so that the run can be resumed from any folder.
    public static final RunOption<Path> JAR = one(
            "jar",
            "JAR",
            text -> Path.of(text).toAbsolutePath(),
            "A jar of JMH benchmarks, in place of the built-in suites; for check, the one that --build leaves.");
    public static final RunOption<Path> CLASSPATH = new RunOption<>(
            "--classpath",
            "classpath",
            "PATH",
            Arity.REPEATED,
            RunOption::classpath,
            "More jars and class folders, separated as for java.");
    public static final RunOption<Path> JVM =
            one("jvm", "PATH", Path::of, "The java launcher or JDK folder for the forks.");
    public static final RunOption<Profile> PROFILE = one(
            "profile", "quick|full", text -> Spelling.constant(Profile.class, text), "How thorough. Default: quick.");
    public static final RunOption<Integer> THREADS =
            list("--threads", "threads", "N", RunOption::count, "Numbers of workers.");
    public static final RunOption<Integer> CORES =
            list("--cores", "cores", "N", RunOption::count, "Numbers of cores to confine the forks to.");
    public static final RunOption<Distance> DISTANCE = one(
            "distance",
            "near|far",
            text -> Spelling.constant(Distance.class, text),
            "Cores that share a cache, or that are on different chiplets or sockets. Use it with --cores.");
    public static final RunOption<String> PARAMS = new RunOption<>(
            "--param", "params", "NAME=A,B", Arity.REPEATED, List::of, "Values for a parameter. May be repeated.");
    public static final RunOption<String> IMPLS =
            list("--impl", "impls", "CLASS", text -> text, "Your own class, as one more contender.");
    public static final RunOption<String> VERSUS = one(
            "versus",
            "PARAM",
            text -> text,
            "The parameter whose values are the contenders, or method or class. Default: impl, or with --vm, vm.");

    public static final RunOption<VmSetup> VMS = new RunOption<>(
            "--vm",
            "vms",
            "NAME='[JDK] [FLAG...]'",
            Arity.REPEATED,
            text -> List.of(VmSetup.parse(text)),
            "A JVM and its flags, as one contender. Give it for each.");
    public static final RunOption<Integer> FORKS = one(
            "forks",
            "N",
            RunOption::count,
            "Forks for each result; with a budget, the least. Default: 3, and in the full profile 10 for a jar.");
    public static final RunOption<Duration> BUDGET = one(
            "budget",
            "TIME",
            Durations::parse,
            "Measure until all is settled, but no longer than this, builds aside. Default: for check 5m, or what a first look at everything takes; for bisect, none; for run, 40% more than the least forks take.");
    public static final RunOption<Pairing> PAIRING = one(
            "pairing",
            "lockstep|forks",
            text -> Spelling.constant(Pairing.class, text),
            "Whether contenders take turns (the default) or run as whole forks, with a jar's own iteration times. Use forks for timers and I/O.");
    public static final RunOption<Duration> TURN = one(
            "turn",
            "TIME",
            Durations::parse,
            "The length of an iteration. Default for a jar: 100ms, or more where the benchmark needs it.");
    public static final RunOption<Duration> WARMUP = one(
            "warmup", "TIME", Durations::parse, "The least warm-up of each fork. It goes on until the JVM is steady.");
    public static final RunOption<Duration> GRACE = one(
            "grace",
            "TIME",
            Durations::parse,
            "How long an iteration may overrun before it counts as a hang. Default: 20s.");
    public static final RunOption<Long> SEED =
            one("seed", "N", RunOption::seed, "Decides the order of forks and turns. Default: random.");
    public static final RunOption<String> PROFILERS = new RunOption<>(
            "--prof", "profilers", "NAME", Arity.REPEATED, List::of, "A JMH profiler, such as gc. May be repeated.");
    public static final RunOption<String> JVM_ARGS = new RunOption<>(
            "--jvm-args", "jvmArgs", "ARGS", Arity.REPEATED, Arguments::split, "More arguments for the forks' JVM.");
    public static final RunOption<Shard> SHARD =
            one("shard", "I/N", Shard::parse, "Measure only the Ith of N parts, for a CI matrix.");
    public static final RunOption<String> HOSTS = list(
            "--hosts", "hosts", "HOST[:PORT]", String::strip, "Where 'contend node' runs, for the distributed suites.");

    private final String flag;
    private final String key;
    private final String label;
    private final Arity arity;
    private final Function<String, List<T>> parser;
    private final String help;

    private RunOption(
            String flag, String key, String label, Arity arity, Function<String, List<T>> parser, String help) {
        this.flag = flag;
        this.key = key;
        this.label = label;
        this.arity = arity;
        this.parser = parser;
        this.help = help;
        ALL.add(this);
    }

    private static <T> RunOption<T> one(String name, String label, Function<String, T> parser, String help) {
        return new RunOption<>("--" + name, name, label, Arity.ONE, text -> List.of(parser.apply(text)), help);
    }

    private static <T> RunOption<T> list(
            String flag, String key, String label, Function<String, T> parser, String help) {
        return new RunOption<>(flag, key, label, Arity.LIST, text -> List.of(parser.apply(text)), help);
    }

    /** In the order of the help. */
    public static List<RunOption<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    /** Those of {@code check} and {@code bisect}, whose rivals are two versions on one JVM. */
    public static List<RunOption<?>> ofGates() {
        return ALL.stream().filter(option -> !option.equals(VMS)).toList();
    }

    /** Empty for {@link #PATTERNS}. */
    public String flag() {
        return flag;
    }

    public String shortestFlag() {
        return equals(PARAMS) ? "-p" : flag;
    }

    /** Its name in {@code run.json}. */
    public String key() {
        return key;
    }

    /** What stands for its value in the help. */
    public String label() {
        return label;
    }

    public Arity arity() {
        return arity;
    }

    public String help() {
        return help;
    }

    public boolean namesFiles() {
        return List.of(JAR, CLASSPATH, JVM).contains(this);
    }

    /** The values in one argument, or in one of its parts between commas. Throws {@link InputException} for a bad one. */
    public List<T> parse(String text) {
        return parser.apply(text);
    }

    /** An argument that gives this value again. */
    public String format(Object value) {
        return switch (value) {
            case Duration time -> time.toMillis() + "ms";
            case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
            case String argument when equals(JVM_ARGS) -> Arguments.unsplittable(argument);
            default -> value.toString();
        };
    }

    private static List<Path> classpath(String text) {
        return Pattern.compile(Pattern.quote(File.pathSeparator))
                .splitAsStream(text)
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> PathPatterns.classpathEntry(entry).stream())
                .toList();
    }

    private static int count(String text) {
        if (!text.strip().matches("0*[1-9]\\d{0,6}")) {
            throw new InputException("'" + text + "' is not a whole number from 1 to 9999999");
        }
        return Integer.parseInt(text.strip());
    }

    private static long seed(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new InputException("'" + text + "' is not a long", e);
        }
    }
}
