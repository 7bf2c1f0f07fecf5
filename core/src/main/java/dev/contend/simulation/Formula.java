package dev.contend.simulation;

/**
 * The messages that theory expects for each entry, election or transaction.
 *
 * @param exact whether every run has this count; otherwise it is a mean or a steady state, which long runs approach
 */
public record Formula(String text, double value, boolean exact) {}
