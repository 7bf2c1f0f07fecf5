package dev.contend.cli.option;

import dev.contend.harness.model.input.InputException;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Lets picocli put the option's name before the harness's own message about a bad value. */
public abstract class Converter<T> implements ITypeConverter<T> {
    private final Function<String, T> parser;

    public Converter(Function<String, T> parser) {
        this.parser = parser;
    }

    @Override
    public final T convert(String text) {
        try {
            return parser.apply(text);
        } catch (InputException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
