package dev.contend.simulation;

/** A broken promise, such as {@code one holder at a time}, with the time at which the checker saw it. */
public record Violation(String property, long time, String details) {}
