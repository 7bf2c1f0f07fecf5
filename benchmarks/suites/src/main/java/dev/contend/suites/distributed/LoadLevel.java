package dev.contend.suites.distributed;

import java.util.Locale;

/** A value of the parameter {@code load}. Each suite says what it means there. */
enum LoadLevel {
    LOW,
    HIGH;

    static LoadLevel named(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
