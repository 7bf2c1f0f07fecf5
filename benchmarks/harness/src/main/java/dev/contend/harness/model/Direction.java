package dev.contend.harness.model;

/** Which way a metric improves. */
public enum Direction {
    HIGHER,
    LOWER,
    NONE
}
