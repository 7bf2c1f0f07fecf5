package dev.contend.harness.format.read;

import dev.contend.harness.model.input.InputException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A stream of JSON values. Each method takes the current value, and refuses one of another type with its line. */
final class JsonInput {
    static final int MOST_DEPTH = 64;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_DEPTH)
                    .maxStringLength(1_000_000)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Some versions of JMH write Windows paths without escaping them.
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private final JsonParser parser;
    private final String file;

    /** Names, units and parameters recur in every entry, and a large file must not hold a copy for each. */
    private final Map<String, String> known = new HashMap<>();

    private JsonInput(JsonParser parser, String file) {
        this.parser = parser;
        this.file = file;
    }

    /** Calls the reader at each top-level value, of which files that were joined have several. */
    static void read(Reader text, String file, Consumer<JsonInput> reader) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            var input = new JsonInput(parser, file);
            try {
                while (parser.nextToken() != null) {
                    reader.accept(input);
                }
            } catch (JacksonException e) {
                var place = new FileLocation(file, parser.currentLocation().getLineNr());
                throw new InputException(place.says(explain(e)), e);
            }
        }
    }

    private static String explain(JacksonException e) {
        String cause =
                String.valueOf(e.getOriginalMessage()).lines().findFirst().orElse("");
        if (e instanceof UnexpectedEndOfInputException || cause.startsWith("Unexpected end-of-input")) {
            return "the JSON stops midway. Copy the whole file, or use the run's console log.";
        }
        return switch (e) {
            case StreamConstraintsException _ ->
                "the JSON is nested more than " + MOST_DEPTH + " deep, or has an overlong name or value.";
            case JacksonIOException _ -> cause + ".";
            default -> "this is not valid JSON: " + cause + ".";
        };
    }

    FileLocation place() {
        return new FileLocation(file, parser.currentTokenLocation().getLineNr());
    }

    boolean isArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    boolean isObject() {
        return parser.currentToken() == JsonToken.START_OBJECT;
    }

    private boolean isNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    void skip() {
        parser.skipChildren();
    }

    /** Calls back with the name of each member, whose value is then the current one. */
    void members(Consumer<String> member) {
        if (isNull()) {
            return;
        }
        expect(isObject(), "an object");
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            parser.nextToken();
            member.accept(name);
        }
    }

    void elements(Runnable element) {
        if (isNull()) {
            return;
        }
        expect(isArray(), "an array");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            element.run();
        }
    }

    @Nullable
    String optionalText() {
        expect(!isArray() && !isObject(), "text");
        return isNull() ? null : known.computeIfAbsent(parser.getString(), text -> text);
    }

    /** Empty for null. */
    String text() {
        String text = optionalText();
        return text == null ? "" : text;
    }

    /** With empty text for each null. */
    List<String> texts() {
        var texts = new ArrayList<String>();
        elements(() -> texts.add(text()));
        return texts;
    }

    Map<String, String> params() {
        var params = new HashMap<String, String>();
        members(name -> params.put(name, text()));
        return params;
    }

    /** JMH writes numbers that are not finite as strings. */
    double number() {
        if (parser.currentToken().isNumeric()) {
            return parser.getDoubleValue();
        }
        expect(!isArray() && !isObject(), "a number");
        return isNull() ? Double.NaN : Numbers.PLAIN.parse(parser.getString(), place());
    }

    @Nullable
    Integer optionalCount() {
        double value = number();
        expect(Double.isNaN(value) || (value >= 0 && value == (int) value), "a whole number");
        return Double.isNaN(value) ? null : (int) value;
    }

    /** Zero for null. */
    int count() {
        Integer count = optionalCount();
        return count == null ? 0 : count;
    }

    private void expect(boolean found, String what) {
        if (!found) {
            String name = parser.currentName();
            throw place().refuse((name == null ? "this" : FileLocation.quote(name)) + " should be " + what + ", not "
                    + FileLocation.quote(parser.getString()) + ".");
        }
    }
}
