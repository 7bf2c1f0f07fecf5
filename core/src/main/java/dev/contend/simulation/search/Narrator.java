package dev.contend.simulation.search;

import dev.contend.protocol.Message;
import dev.contend.simulation.Fault;
import dev.contend.simulation.Observer;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Tells the steps of one path: in words, and to an {@link Observer}, for which step k is at the time k T. */
final class Narrator {
    private static final String TIME_PASSES = "time passes";

    private record Flight(int from, int to, int message, long sent) {}

    private final MessageTable messages;
    private final Observer observer;
    private final List<List<String>> steps = new ArrayList<>(List.of(new ArrayList<>()));
    private final List<Flight> flights = new ArrayList<>();
    private final List<Fault.Partition> partitions = new ArrayList<>();

    /** The node that the current step's last clause is about, or 0. */
    private int subject;

    Narrator(MessageTable messages, Observer observer) {
        this.messages = messages;
        this.observer = observer;
    }

    void nextStep() {
        steps.add(new ArrayList<>());
        subject = 0;
    }

    private long now() {
        return (steps.size() - 1) * Simulator.T;
    }

    private void say(String clause) {
        steps.getLast().add(clause);
        subject = 0;
    }

    private void say(int node, String deed) {
        say(subject == node ? deed : "node " + node + " " + deed);
        subject = node;
    }

    private String text(int message) {
        Message told = messages.get(message);
        String all = told.toString();
        return told instanceof Record && all.endsWith("]")
                ? (told.type() + "(" + all.substring(all.indexOf('[') + 1, all.length() - 1) + ")").replace("()", "")
                : told.type();
    }

    /** Ticks that follow each other are one step. */
    void tick() {
        if (steps.get(steps.size() - 2).equals(List.of(TIME_PASSES))) {
            steps.removeLast();
        } else {
            say(TIME_PASSES);
        }
    }

    void arrived(Pending due, Observer.Fate fate) {
        switch (due.kind()) {
            case MESSAGE, RETURNABLE_MESSAGE -> {
                String what = text(due.message()) + " from " + due.from();
                if (fate == Observer.Fate.DELIVERED) {
                    say(due.to(), "receives " + what);
                } else {
                    say(what + " to " + due.to()
                            + (fate == Observer.Fate.LOST
                                    ? " is lost"
                                    : fate == Observer.Fate.CUT_OFF ? " is cut off" : " finds it dead"));
                }
                flights.stream()
                        .filter(flight -> flight.from() == due.from()
                                && flight.to() == due.to()
                                && flight.message() == due.message())
                        .findFirst()
                        .ifPresent(flight -> land(flight, fate));
            }
            case COMMAND, COMMAND_AFTER_BACK_OFF -> {}
            case TIMER -> {
                say(due.to(), "times out");
                observer.timedOut(due.to(), now());
            }
            case SUSPICION -> say(due.to(), "learns that " + due.from() + " is gone");
            case RETURN -> say(due.to(), "gets back its " + text(due.message()) + " to " + due.from());
        }
    }

    private void land(Flight flight, Observer.Fate fate) {
        flights.remove(flight);
        observer.message(flight.from(), flight.to(), messages.get(flight.message()), flight.sent(), now(), fate);
    }

    void did(int node, Reaction reaction) {
        switch (reaction.kind()) {
            case SEND, SEND_OR_RETURN -> {
                say(node, "sends " + text(reaction.message()) + " to " + reaction.subject());
                if (reaction.subject() != node) {
                    flights.add(new Flight(node, reaction.subject(), reaction.message(), now()));
                }
            }
            case REPORT -> {
                say(node, "reports " + text(reaction.message()));
                observer.reported(node, messages.get(reaction.message()), now());
            }
            case NOTE -> observer.noted(node, messages.get(reaction.message()), now());
            default -> {}
        }
    }

    void deadFromTheStart(int node) {
        say(node, "is dead");
        observer.crashed(node, Fault.FROM_THE_START);
    }

    void crashed(int node) {
        say(node, "crashes");
        observer.crashed(node, now());
    }

    void recovered(int node) {
        say(node, "recovers");
        observer.recovered(node, now());
    }

    void partitioned(Fault.Partition partition) {
        say("the nodes " + new TreeSet<>(partition.side()) + " are cut off");
        partitions.add(new Fault.Partition(partition.side(), now(), Fault.NEVER));
    }

    void healed(Fault.Partition partition) {
        say("the nodes " + new TreeSet<>(partition.side()) + " are joined again");
        partitions.replaceAll(told -> told.side().equals(partition.side()) && told.healed() == Fault.NEVER
                ? new Fault.Partition(told.side(), told.time(), now())
                : told);
    }

    Counterexample end(Violation found, List<String> schedule) {
        var violation = new Violation(found.property(), now(), found.details());
        if (steps.getFirst().isEmpty()) {
            steps.getFirst().add("the nodes start");
        }
        List<String> lines = steps.stream()
                .map(clauses ->
                        clauses.isEmpty() ? "an application takes a step of its own" : String.join(", ", clauses))
                .toList();
        observer.violated(violation);
        nextStep();
        List.copyOf(flights).forEach(flight -> land(flight, Observer.Fate.IN_FLIGHT));
        return new Counterexample(violation, lines, schedule, List.copyOf(partitions));
    }
}
