package dev.contend.harness.format.folder;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Saves and loads the folder's own records. */
final class Json {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .build();

    private Json() {}

    static void save(Path file, Object value) throws IOException {
        AtomicFiles.writeText(file, out -> out.write(text(value)));
    }

    static String text(Object value) {
        return MAPPER.writeValueAsString(value) + "\n";
    }

    static <T> T load(Path file, Class<T> type) {
        try {
            return requireNonNull(MAPPER.readValue(file, type));
        } catch (JacksonException e) {
            throw new InputException(
                    file + " cannot be read: "
                            + e.getOriginalMessage().lines().findFirst().orElse("")
                            + ". If it is in forks/, delete it to have it measured again.",
                    e);
        }
    }
}
