package dev.contend.harness.format.write;

import dev.contend.harness.model.ResultKey;
import java.util.StringJoiner;

/** Names a result for services that follow it by name. It depends on the key alone, so it is the same in every run. */
final class SeriesName {
    private SeriesName() {}

    /** Such as {@code com.acme.Maps.get (avgt, size=10, 2 threads)}. */
    static String of(ResultKey key) {
        var name = new StringJoiner(", ", key.benchmark() + " (", ")")
                .add(key.mode().shortName());
        key.params()
                .forEach((param, value) ->
                        name.add(param + "=" + value.replace("\\", "\\\\").replace(",", "\\,")));
        if (key.threads() != null) {
            name.add(key.threads() + (key.threads() == 1 ? " thread" : " threads"));
        }
        if (key.cores() != null) {
            name.add(key.cores() + (key.cores() == 1 ? " core" : " cores"));
        }
        return name.toString();
    }
}
