package dev.contend.suites.worker;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The parameter {@code think}, for a class in which only some benchmarks have it. */
@State(Scope.Benchmark)
public class Think {
    @Param("0")
    public String think = "0";

    public Work work() {
        return Work.of(think);
    }
}
