package dev.contend.suites.process;

import dev.contend.suites.crew.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** An executor for each run, with a virtual thread for each task. Closing it joins them, and the futures hold failures. */
final class ExecutorConstruct implements Construct {
    @Override
    public Job parallel(List<Job> members) {
        List<Callable<Boolean>> tasks = members.stream()
                .<Callable<Boolean>>map(member -> () -> {
                    member.run();
                    return true;
                })
                .toList();
        return () -> {
            var futures = new ArrayList<Future<Boolean>>(tasks.size());
            try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                for (Callable<Boolean> task : tasks) {
                    futures.add(executor.submit(task));
                }
            }
            for (Future<Boolean> future : futures) {
                Timekeeper.Ending.of(future).await();
            }
        };
    }
}
