package dev.contend.network.deadlock;

import dev.contend.network.experiment.Measures;
import dev.contend.network.experiment.Run;
import dev.contend.network.experiment.Violation;
import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Observer;
import dev.contend.network.simulated.Simulator;
import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A simulated run, with the nodes that were aborted in it, in order. */
record Outcome(Run run, Map<String, Object> findings, List<Integer> victims, List<Long> timesToDetect) {
    static Outcome of(DeadlockExperiment experiment, Conditions conditions) {
        List<Integer> victims = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        Measures measures = (name, time) -> {
            if (name.equals(DeadlockExperiment.TIME_TO_DETECT)) {
                times.add(time);
            }
        };
        Run run = Simulator.run(experiment, conditions, measures, new Observer() {
            @Override
            public void reported(int node, Message event, long time) {
                if (event instanceof Event.Aborted) {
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
