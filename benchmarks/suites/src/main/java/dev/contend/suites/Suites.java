package dev.contend.suites;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.measure.plan.Selection;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.SuiteGlossary;
import dev.contend.suites.async.AsyncSuite;
import dev.contend.suites.barrier.BarrierSuite;
import dev.contend.suites.channel.ChannelSuite;
import dev.contend.suites.channel.SelectSuite;
import dev.contend.suites.distributed.DeadlockSuite;
import dev.contend.suites.distributed.DmutexSuite;
import dev.contend.suites.distributed.ElectionSuite;
import dev.contend.suites.event.EventSuite;
import dev.contend.suites.fiber.FiberSuite;
import dev.contend.suites.ipc.IpcSuite;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.mapreduce.MapReduceSuite;
import dev.contend.suites.mutex.MutexSuite;
import dev.contend.suites.process.ProcessSuite;
import dev.contend.suites.semaphore.SemaphoreSuite;
import dev.contend.suites.simulator.SimulatorSuite;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The built-in suites, in the order of the tour. */
public final class Suites {
    private Suites() {}

    public static List<Suite> all() {
        return List.of(
                new MutexSuite(),
                new SemaphoreSuite(),
                new EventSuite(),
                new ChannelSuite(),
                new SelectSuite(),
                new BarrierSuite(),
                new FiberSuite(),
                new ProcessSuite(),
                new AsyncSuite(),
                new MapReduceSuite(),
                new IpcSuite(),
                new DmutexSuite(),
                new ElectionSuite(),
                new DeadlockSuite(),
                new SimulatorSuite(),
                new MachineSuite());
    }

    public static List<SuiteGlossary> glossaries() {
        return all().stream()
                .map(suite -> new SuiteGlossary(
                        suite.name(),
                        suite.question(),
                        suite.contenders().entrySet().stream()
                                .map(each -> new SuiteGlossary.Entry(
                                        each.getKey(), each.getValue(), suite.makerOf(each.getKey())))
                                .toList(),
                        suite.meanings(),
                        suite.parameters().stream()
                                .collect(Collectors.toMap(
                                        Parameter::name,
                                        each -> each.meaning() + (each.isWork() ? "; 0 is none" : ""),
                                        (first, _) -> first,
                                        LinkedHashMap::new))))
                .toList();
    }

    /** What a report may know of each benchmark, by its full name. */
    public static Map<String, BenchmarkTraits> traits() {
        var traits = new HashMap<String, BenchmarkTraits>();
        for (Suite suite : all()) {
            for (String benchmark : Selection.benchmarksOf(suite)) {
                traits.put(
                        benchmark,
                        new BenchmarkTraits(
                                suite.name(), suite.floors(benchmark), benchmark.equals(MachineSuite.IDEAL_SPEED_UP)));
            }
        }
        return traits;
    }
}
