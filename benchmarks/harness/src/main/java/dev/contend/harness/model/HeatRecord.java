package dev.contend.harness.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forks that were alive together and took turns. They end together, and are saved as one, so that no fork is ever
 * kept without its partners.
 *
 * @param number from 1, in the order of running
 * @param sharedAs the heat's name, if its other forks are in another run, as in {@code check}; else null
 */
public record HeatRecord(
        int number, List<ForkRecord> forks, @Nullable String sharedAs) {}
