package dev.contend.harness.model.run;

/** How thorough a run is. */
public enum Profile {
    QUICK(3),
    FULL(10);

    private final int forks;

    Profile(int forks) {
        this.forks = forks;
    }

    public int forks() {
        return forks;
    }
}
