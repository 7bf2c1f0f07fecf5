package dev.contend.cli.simulate;

import dev.contend.harness.model.input.Spelling;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Violation;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An outcome as one JSON object. Times are in T. */
final class JsonReport {
    private JsonReport() {}

    static String of(SimulationResult outcome) {
        JsonMapper mapper = JsonMapper.shared();
        RunSummary run = outcome.run();
        Experiment experiment = outcome.experiment();
        ObjectNode json = begin(outcome.setup()).put("seed", outcome.seed());
        if (outcome.seedsTried() > 0) {
            json.put("seedsTried", outcome.seedsTried());
        }
        json.put("messages", run.messages()).put("delivered", run.delivered()).put("notices", run.notices());
        run.sent().forEach(json.putObject("messagesByType")::put);
        json.put("unit", experiment.unit())
                .put("messagesEach", outcome.each(run.messages()).orElse(null));
        json.putNull("formula");
        experiment
                .formula()
                .ifPresent(formula -> json.putObject("formula")
                        .put("text", formula.text())
                        .put("value", formula.value())
                        .put("exact", formula.exact()));
        if (AlgorithmFamily.of(outcome.setup().algorithm()) == AlgorithmFamily.ELECTION) {
            // It stays null if no node names one.
            json.putNull("leader");
        }
        experiment.findings().forEach((name, value) -> json.set(name, mapper.valueToTree(value)));
        ObjectNode times = json.putObject("times");
        outcome.timings()
                .forEach((name, timing) ->
                        timing.figures().forEach(times.putObject(name).put("count", timing.count())::put));
        json.put("time", OptionValues.units(run.time())).put("ending", Spelling.spelling(run.ending()));
        return end(json, outcome.setup(), run.violations(), outcome.replay());
    }

    /** The fields that a run and a search both have first. */
    static ObjectNode begin(SimulationSetup setup) {
        return JsonMapper.shared()
                .createObjectNode()
                .put("formatVersion", 1)
                .put("algorithm", setup.algorithm().id())
                .put("nodes", setup.nodes());
    }

    static String end(ObjectNode json, SimulationSetup setup, List<Violation> found, String replay) {
        setup.broken().stream().map(Spelling::spelling).forEach(json.putArray("brokenAssumptions")::add);
        ArrayNode violations = json.putArray("violations");
        for (Violation violation : found) {
            violations
                    .addObject()
                    .put("property", violation.property())
                    .put("time", OptionValues.units(violation.time()))
                    .put("details", violation.details());
        }
        json.put("replay", replay);
        return json.toPrettyString().replace(System.lineSeparator(), "\n") + "\n";
    }
}
