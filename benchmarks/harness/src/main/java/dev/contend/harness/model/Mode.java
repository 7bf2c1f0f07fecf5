package dev.contend.harness.model;

import java.util.Arrays;
import java.util.Optional;

/** JMH's benchmark modes. */
public enum Mode {
    THROUGHPUT("thrpt"),
    AVERAGE_TIME("avgt"),
    SAMPLE_TIME("sample"),
    SINGLE_SHOT("ss");

    private final String shortName;

    Mode(String shortName) {
        this.shortName = shortName;
    }

    public static Optional<Mode> byShortName(String name) {
        return Arrays.stream(values())
                .filter(mode -> mode.shortName.equals(name))
                .findFirst();
    }

    public String shortName() {
        return shortName;
    }

    public Direction better() {
        return this == THROUGHPUT ? Direction.HIGHER : Direction.LOWER;
    }
}
