package dev.contend.cli.option;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** One table of a TOML file, whose errors name the file and the line. */
final class TomlSection {
    private final Path file;
    private final TomlTable table;

    TomlSection(Path file, TomlTable table, List<String> allowedKeys) {
        this.file = file;
        this.table = table;
        for (String key : new TreeSet<>(table.keySet())) {
            if (!allowedKeys.contains(key)) {
                throw Spelling.unknown(place(key) + "there is no setting '" + key + "' here", key, allowedKeys);
            }
        }
    }

    /** A number is taken as its text, so that the parser can say what is wrong with it. */
    <T> Optional<T> text(String key, Function<String, T> parser) {
        Object value = table.get(List.of(key));
        if (value == null) {
            return Optional.empty();
        }
        if (!(value instanceof String || value instanceof Number)) {
            throw wrong(key, "text in quotes");
        }
        try {
            return Optional.of(parser.apply(value.toString()));
        } catch (InputException e) {
            throw new InputException(place(key) + key + ": " + e.getMessage() + ".", e);
        }
    }

    Optional<Boolean> flag(String key) {
        return switch (table.get(List.of(key))) {
            case null -> Optional.empty();
            case Boolean flag -> Optional.of(flag);
            default -> throw wrong(key, "true or false, without quotes");
        };
    }

    /** One value or a list of them. */
    List<String> texts(String key) {
        Object value = table.get(List.of(key));
        if (value == null) {
            return List.of();
        }
        List<?> values = value instanceof TomlArray array ? array.toList() : List.of(value);
        if (!values.stream().allMatch(each -> each instanceof String || each instanceof Long)) {
            throw wrong(key, "text in quotes, or a list of such");
        }
        return values.stream().map(String::valueOf).toList();
    }

    List<TomlSection> sections(String key, List<String> allowedKeys) {
        return list(key, TomlTable.class, "written as [[" + key + "]], once for each pattern").stream()
                .map(each -> new TomlSection(file, each, allowedKeys))
                .toList();
    }

    InputException problem(String message) {
        return new InputException(place(table.keySet().stream().findFirst().orElse("")) + message + ".");
    }

    private <T> List<T> list(String key, Class<T> type, String expected) {
        return switch (table.get(List.of(key))) {
            case null -> List.of();
            case TomlArray array
            when array.toList().stream().allMatch(type::isInstance) ->
                array.toList().stream().map(type::cast).toList();
            default -> throw wrong(key, expected);
        };
    }

    private InputException wrong(String key, String expected) {
        return new InputException(place(key) + key + " must be " + expected + ".");
    }

    private String place(String key) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return file + (position == null ? "" : ":" + position.line()) + ": ";
    }
}
