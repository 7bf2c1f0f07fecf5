package dev.contend.cli.simulate;

import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexNode;

/** What a node is at, which a diagram shows as a bar on its line. */
enum NodePhase {
    IDLE("", ""),
    WAITING("waiting", "#f5d58a"),
    INSIDE("in the critical section", "#1b7f4b"),
    LEADING("leader", "#17408b"),
    DEAD("dead", "#d4d4d4");

    final String legend;
    final String colour;

    NodePhase(String legend, String colour) {
        this.legend = legend;
        this.colour = colour;
    }

    NodePhase after(DiagramItem.Mark mark) {
        return switch (mark.event()) {
            case MutexNode.Event.REQUESTED -> WAITING;
            case MutexNode.Event.ENTERED -> INSIDE;
            case MutexNode.Event.LEFT, DiagramItem.Incident.RECOVERY -> IDLE;
            case DiagramItem.Incident.CRASH, DiagramItem.Incident.DEAD_FROM_THE_START -> DEAD;
            case DeadlockEvent.Requested _ -> WAITING;
            case DeadlockEvent.Ready _, DeadlockEvent.Aborted _ -> IDLE;
            case ElectionNode.Event.ELECTING -> this == LEADING ? IDLE : this;
            case ElectionNode.Leader(int id) when this == IDLE || this == LEADING -> id == mark.node() ? LEADING : IDLE;
            default -> this;
        };
    }
}
