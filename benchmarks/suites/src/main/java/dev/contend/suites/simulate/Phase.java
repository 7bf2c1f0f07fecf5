package dev.contend.suites.simulate;

import dev.contend.protocol.deadlock.Event;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexNode;

/** What a node is at, which a diagram shows as a bar on its line. */
enum Phase {
    IDLE("", ""),
    WAITING("waiting", "#f5d58a"),
    INSIDE("in the critical section", "#1b7f4b"),
    LEADING("leader", "#17408b"),
    DEAD("dead", "#d4d4d4");

    final String legend;
    final String colour;

    Phase(String legend, String colour) {
        this.legend = legend;
        this.colour = colour;
    }

    Phase after(Item.Mark mark) {
        return switch (mark.event()) {
            case MutexNode.Event.REQUESTED -> WAITING;
            case MutexNode.Event.ENTERED -> INSIDE;
            case MutexNode.Event.LEFT, Item.Incident.RECOVERY -> IDLE;
            case Item.Incident.CRASH, Item.Incident.DEAD_FROM_THE_START -> DEAD;
            case Event.Requested _ -> WAITING;
            case Event.Ready _, Event.Aborted _ -> IDLE;
            case ElectionNode.Event.ELECTING -> this == LEADING ? IDLE : this;
            case ElectionNode.Leader(int id) when this == IDLE || this == LEADING -> id == mark.node() ? LEADING : IDLE;
            default -> this;
        };
    }
}
