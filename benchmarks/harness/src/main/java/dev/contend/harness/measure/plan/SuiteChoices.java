package dev.contend.harness.measure.plan;

import dev.contend.harness.measure.plan.UserClasses.Entrant;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What of the user's {@code -p} and {@code --impl} concerns one suite. Suites may give one name different values. */
final class SuiteChoices {
    private static final String IMPL = Results.DEFAULT_VERSUS;
    private static final String ALL = "all";

    private final Suite suite;
    private final List<Entrant> userClasses;
    private final Map<String, List<String>> given = new HashMap<>();
    private final List<String> named;

    SuiteChoices(Suite suite, Map<String, List<String>> params, List<Entrant> userClasses) {
        this.suite = suite;
        this.userClasses = userClasses;
        parameters()
                .filter(parameter -> params.containsKey(parameter.name()))
                .forEach(parameter -> given.put(
                        parameter.name(),
                        params.getOrDefault(parameter.name(), List.of()).stream()
                                .filter(parameter::allows)
                                .toList()));
        named = given.getOrDefault(IMPL, List.of());
        if (named.contains(ALL)) {
            given.put(IMPL, List.copyOf(suite.contenders().keySet()));
        }
    }

    /** Refuses a value that none of the suites allows. */
    static void requireAllowed(String name, String value, Collection<SuiteChoices> suites) {
        var parameters = suites.stream()
                .flatMap(SuiteChoices::parameters)
                .filter(parameter -> parameter.name().equals(name))
                .toList();
        if (parameters.stream().anyMatch(parameter -> parameter.allows(value))) {
            return;
        }
        String problem = "-p " + name + ": '" + value + "' is not ";
        var choices = parameters.stream()
                .flatMap(parameter -> parameter.choices().stream())
                .distinct()
                .toList();
        throw parameters.stream()
                .filter(parameter -> parameter.takesNumbers() || parameter.takesTimes())
                .findFirst()
                .map(numeric -> new InputException(
                        problem + (numeric.takesTimes() ? "" : "a whole number from ") + numeric.range() + "."))
                .orElseGet(() -> Spelling.unknown(problem + "one of its values", value, choices));
    }

    Suite suite() {
        return suite;
    }

    /** The parameter of this workload, if any, for which the user gave only other suites' values. */
    Optional<String> parameterWithoutValue(Workload workload) {
        return axesOf(workload).keySet().stream()
                .filter(name -> given.containsKey(name) && given.get(name).isEmpty())
                .filter(name -> !name.equals(IMPL) || userClasses.isEmpty())
                .sorted()
                .findFirst();
    }

    List<Map<String, String>> settings(Workload workload) {
        return AxisOverrides.settings(
                axesOf(workload), given, IMPL, entrantNames().toList());
    }

    /** Whether the user asked for this contender by name, and so should be told where it is left out. */
    boolean wasNamed(String contender) {
        return named.contains(contender) || entrantNames().anyMatch(contender::equals);
    }

    /** Why the contender cannot run this case, in words that follow its name. */
    Optional<String> objection(String contender, ResultKey key) {
        if (userClasses.contains(new Entrant(contender, true))) {
            String argument = suite.entrantArgument().orElseThrow();
            if (!key.params().getOrDefault(argument, "").matches("0*[1-9]\\d*")) {
                return Optional.of("has only a constructor that needs a positive " + argument);
            }
        }
        return suite.objectionToContender(contender, key);
    }

    static Map<String, List<String>> axesOf(Workload workload) {
        var own = new HashMap<String, List<String>>();
        workload.params().forEach((name, value) -> own.put(name, List.of(value)));
        if (!workload.contenders().isEmpty()) {
            own.put(IMPL, workload.contenders());
        }
        return own;
    }

    private Stream<Parameter> parameters() {
        var contenders = Stream.concat(suite.contenders().keySet().stream(), entrantNames())
                .toList();
        return Stream.concat(
                suite.parameters().stream(),
                contenders.isEmpty()
                        ? Stream.empty()
                        : Stream.of(
                                Parameter.oneOf(IMPL, "contender", contenders).or(ALL)));
    }

    private Stream<String> entrantNames() {
        return userClasses.stream().map(Entrant::name);
    }
}
