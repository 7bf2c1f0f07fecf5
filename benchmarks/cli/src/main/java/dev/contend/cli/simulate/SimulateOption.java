package dev.contend.cli.simulate;

import dev.contend.harness.model.input.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command's options. They are data, so that help, the check for another family's and the replay all agree. */
public enum SimulateOption {
    IMPL("CLASS", "Your own mutex, election or scheduling policy, in place of a name."),
    CLASSPATH("PATH", "Where your classes are: jars and folders, separated as for java."),
    NODES(
            "N",
            "How many nodes; their ids are 1 to N. Default: 5, with --exhaustive 3, or as many as --waits or --scenario name."),
    SEED("S", "Decides every delay and choice. Default: 1."),
    SEEDS("COUNT", "Try this many seeds, from --seed on, and show the first with a violation."),
    EXHAUSTIVE("", "Try every order of events, and every fault that the options allow at every moment."),
    SCHEDULE("MOVES", "With --exhaustive: only the runs that begin with these moves, as a replay gives them."),
    MAX_STATES("COUNT", "With --exhaustive: give up after so many states."),
    MAX_MEMORY("SIZE", "With --exhaustive: give up at so much memory, as in 500m or 4g. Default: half of the heap."),
    DELAY(
            "DELAY",
            "A constant (2), uniform (0.5..1.5, the default), exponential:MEAN, or one of these for one"
                    + " direction of a link (1:3=10)."),
    LOSS("CHANCE", "The chance that a message is lost, as 0.05 or 5%."),
    REORDER("", "Let messages overtake each other on a link."),
    CRASH("ID[@TIME]", "Kill a node. Without a time it is dead from the start."),
    RECOVER("ID@TIME", "Bring a crashed node back, with no memory."),
    PARTITION("IDS[@TIME[..END]]", "Cut these nodes off from the rest, as in 1,2 or 1,2/3,4@5..20."),
    LOAD(AlgorithmFamily.MUTEX, "low|high", "One request at a time (the default), or every node always wants in."),
    ENTRIES(AlgorithmFamily.MUTEX, "K", "Entries in all. Default: 20, or 2N at high load if that is more."),
    REQUESTS(AlgorithmFamily.MUTEX, "ID@TIME", "A script in place of a load, as in 1@0,3@2."),
    HOLD(AlgorithmFamily.MUTEX, "TIME", "How long a node stays inside. Default: 2."),
    ELECTION(
            AlgorithmFamily.MUTEX,
            "NAME",
            "bully, ring-election or a class of yours, by which central replaces a dead coordinator."),
    START(
            "ID",
            "Who starts an election, or with --waits a probe of chandy-misra-haas, as in 1,3 or 1-4 or all. Default: the lowest live id, on each side of a partition; all who wait."),
    TRANSACTIONS(AlgorithmFamily.DEADLOCK, "K", "Random transactions in all. Default: 20, or 2N if that is more."),
    LOCKS(AlgorithmFamily.DEADLOCK, "L", "The locks that each transaction takes. Default: 2."),
    RELEASE_EARLY(AlgorithmFamily.DEADLOCK, "", "Transactions let go of some locks before they commit."),
    WAITS(AlgorithmFamily.DEADLOCK, "ID:ID", "A fixed graph to examine, as in 1:2,2:3,3:2 (1 waits for 2, and so on)."),
    SCENARIO(AlgorithmFamily.DEADLOCK, "FILE", "A timed script of locks taken and released."),
    TRACE("FILE", "Draw the run: a space-time diagram (.svg) or a Mermaid sequence diagram (.mmd, .mermaid, .md)."),
    TRACE_FROM("TIME", "Begin the diagram at this time."),
    TRACE_UNTIL("TIME", "End the diagram at this time."),
    FORMAT("FORMAT", "table (the default) or json.");

    private final @Nullable AlgorithmFamily family;
    private final String label;
    private final String help;

    SimulateOption(String label, String help) {
        this(null, label, help);
    }

    SimulateOption(@Nullable AlgorithmFamily family, String label, String help) {
        this.family = family;
        this.label = label;
        this.help = help;
    }

    public String flag() {
        return "--" + Spelling.spelling(this);
    }

    /** What help calls the value. */
    public String label() {
        return label;
    }

    public String help() {
        return (family == null ? "" : "For " + family.topic() + ". ") + help + (repeats() ? " May be repeated." : "");
    }

    public boolean takesValue() {
        return !label.isEmpty();
    }

    public boolean repeats() {
        return switch (this) {
            case DELAY, CRASH, RECOVER, PARTITION, REQUESTS, START, WAITS -> true;
            default -> false;
        };
    }

    /** Whether it is part of what a seed is run with, and not of the search or the output. */
    boolean shapesTheRun() {
        return switch (this) {
            case SEED, SEEDS, SCHEDULE, MAX_STATES, MAX_MEMORY, TRACE, TRACE_FROM, TRACE_UNTIL, FORMAT -> false;
            default -> true;
        };
    }

    /** Those whose workloads it describes. None for an option of all. */
    List<AlgorithmFamily> families() {
        if (this == START) {
            return List.of(AlgorithmFamily.ELECTION, AlgorithmFamily.DEADLOCK);
        }
        return family == null ? List.of() : List.of(family);
    }
}
