package dev.contend.simulation.deadlock;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A simulated run, with the nodes that were aborted in it, in order. */
record Outcome(RunSummary run, Map<String, Object> findings, List<Integer> victims, List<Long> timesToDetect) {
    static Outcome of(DeadlockExperiment experiment, NetworkConditions conditions) {
        List<Integer> victims = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        DurationSink durations = (name, time) -> {
            if (name.equals(DeadlockExperiment.TIME_TO_DETECT)) {
                times.add(time);
            }
        };
        RunSummary run = Simulator.run(experiment, conditions, durations, new Observer() {
            @Override
            public void reported(int node, Message event, long time) {
                if (event instanceof DeadlockEvent.Aborted) {
                    victims.add(node);
                }
            }
        });
        return new Outcome(run, experiment.findings(), victims, times);
    }

    long count(String finding) {
        return (Long) findings.get(finding);
    }

    long sent(String type) {
        return run.sent().getOrDefault(type, 0L);
    }

    Object deadlocked() {
        return findings.get("deadlocked");
    }

    List<String> broken() {
        return run.violations().stream().map(Violation::property).distinct().toList();
    }
}
