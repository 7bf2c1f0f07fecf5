package dev.contend.suites.process;

import java.util.ArrayList;
import java.util.List;
import org.jcsp.lang.CSProcess;
import org.jcsp.lang.Parallel;

/** JCSP's {@code Parallel}, built once and run again and again as its manual advises: it keeps its threads between runs. */
final class JcspConstruct implements Construct {
    private final List<Parallel> built = new ArrayList<>();

    @Override
    public Job parallel(List<Job> members) {
        var parallel = new Parallel(
                members.stream().<CSProcess>map(member -> member::runUnchecked).toArray(CSProcess[]::new));
        built.add(parallel);
        return parallel::run;
    }

    @Override
    public void close() {
        built.forEach(Parallel::releaseAllThreads);
    }
}
