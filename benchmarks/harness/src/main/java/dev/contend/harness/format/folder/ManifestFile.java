package dev.contend.harness.format.folder;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.model.input.TextFile;
import dev.contend.harness.model.run.RunManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes {@code run.json}. */
public final class ManifestFile {
    public static final String NAME = "run.json";

    private static final String REMEDY = "Name the folder's results.json instead.";
    private static final int MOST_MEGABYTES = 256;

    private ManifestFile() {}

    /** Empty if the folder has none. Throws {@link InputException} if it is damaged or of a later format. */
    public static Optional<RunManifest> in(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (var text = TextFile.open(file, MOST_MEGABYTES)) {
            JsonNode tree = Json.MAPPER.readTree(text);
            if (tree.path("formatVersion").asInt(0) > RunManifest.FORMAT_VERSION) {
                throw new InputException(file + ": this run was made by a newer Contend. Read it with that version.");
            }
            return Optional.ofNullable(Json.MAPPER.treeToValue(tree, RunManifest.class));
        } catch (MismatchedInputException e) {
            String member = e.getPath().isEmpty()
                    ? "its content"
                    : "'" + e.getPath().getFirst().getPropertyName() + "'";
            throw new InputException(file + ": " + member + " is not as Contend writes it. " + REMEDY, e);
        } catch (JacksonException e) {
            throw new InputException(
                    "Cannot read " + file + ": "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        } catch (IOException e) {
            throw InputException.of("Cannot read " + file, e, REMEDY);
        }
    }

    static void save(Path folder, RunManifest manifest) throws IOException {
        Json.save(folder.resolve(NAME), withoutPaths(Json.MAPPER.valueToTree(manifest)));
    }

    private static JsonNode withoutPaths(JsonNode node) {
        if (node instanceof ObjectNode object) {
            // A pattern is full of slashes and backslashes that are no paths.
            object.properties().stream()
                    .filter(property -> !property.getKey().equals("patterns"))
                    .forEach(property -> property.setValue(withoutPaths(property.getValue())));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> array.set(index, withoutPaths(array.get(index))));
        }
        return node.isString() ? JsonNodeFactory.instance.stringNode(Privacy.withoutPaths(node.asString())) : node;
    }
}
