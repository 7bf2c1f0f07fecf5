package dev.contend.cli.convert;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.Converter;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.format.write.BencherJson;
import dev.contend.harness.format.write.GithubActionJson;
import dev.contend.harness.format.write.JmhJson;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.format.write.ResultsMarkdown;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description = "Read and merge results, and write them to standard output.",
        sortOptions = false)
public final class ConvertCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "INPUT",
            arity = "1..*",
            description = "A run folder or its CSV; or JMH's JSON, CSV, SCSV, text or console log.")
    private List<Path> inputs = List.of();

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description = "csv (the default), json (JMH's), markdown, bencher, or for github-action-benchmark"
                    + " github-smaller (customSmallerIsBetter) or github-bigger (customBiggerIsBetter).")
    private Format format = Format.CSV;

    public ConvertCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    static final class FormatConverter extends Converter<Format> {
        FormatConverter() {
            super(Format::named);
        }
    }

    public enum Format {
        CSV,
        JSON,
        MARKDOWN,
        BENCHER,
        GITHUB_SMALLER,
        GITHUB_BIGGER;

        /** Also by the names that the tools which read them use. */
        public static Format named(String name) {
            return switch (name.toLowerCase(Locale.ROOT).replace("-", "")) {
                case "md" -> MARKDOWN;
                case "bmf" -> BENCHER;
                case "customsmallerisbetter" -> GITHUB_SMALLER;
                case "custombiggerisbetter" -> GITHUB_BIGGER;
                default ->
                    Arrays.stream(values())
                            .filter(format -> Spelling.spelling(format).equalsIgnoreCase(name))
                            .findFirst()
                            .orElseThrow(() -> new InputException("'" + name + "' is not one of "
                                    + String.join(
                                            ", ",
                                            Arrays.stream(values())
                                                    .map(Spelling::spelling)
                                                    .toList())));
            };
        }
    }

    @Override
    public Integer call() throws IOException {
        Source source = Sources.readAll(inputs);
        List<Result> results = source.results();
        source.warnings().forEach(warning -> terminal.tell("warning: " + warning));
        boolean showsFailures = format == Format.CSV || format == Format.MARKDOWN;
        for (Result result : results) {
            if (result.failure() != null) {
                terminal.tell("warning: " + result.key().describe() + " failed"
                        + (showsFailures ? "" : ", and is left out") + ": " + result.failure());
            }
        }
        switch (format) {
            case CSV -> ResultsCsv.write(results, terminal.out());
            case JSON -> JmhJson.write(results, terminal.out());
            case MARKDOWN -> ResultsMarkdown.write(results, terminal.out());
            case BENCHER -> BencherJson.write(results, terminal.out());
            case GITHUB_SMALLER -> writeOneDirection(source, Direction.LOWER);
            case GITHUB_BIGGER -> writeOneDirection(source, Direction.HIGHER);
        }
        if (terminal.out().checkError()) {
            throw new InputException("Cannot write to standard output: it is closed, or the disk is full.");
        }
        return ExitCode.OK;
    }

    /** A metric in the wrong file would have its regressions shown as gains. */
    private void writeOneDirection(Source source, Direction better) throws IOException {
        boolean lower = better == Direction.LOWER;
        long opposite = count(source, lower ? Direction.HIGHER : Direction.LOWER);
        long neutral = count(source, Direction.NONE);
        String remedy = "--to " + Spelling.spelling(lower ? Format.GITHUB_BIGGER : Format.GITHUB_SMALLER);
        if (count(source, better) == 0) {
            throw new InputException(source.name() + " has no score for which " + (lower ? "smaller" : "bigger")
                    + " is better." + (opposite > 0 ? " Use " + remedy + "." : ""));
        }
        if (opposite > 0) {
            terminal.tell("warning: metrics left out because " + (lower ? "bigger" : "smaller")
                    + " is better for them: " + opposite + ". Write those with " + remedy + ".");
        }
        if (neutral > 0) {
            terminal.tell("warning: metrics left out because they have no direction: " + neutral + ".");
        }
        GithubActionJson.write(source.results(), better, terminal.out());
    }

    private static long count(Source source, Direction better) {
        return source.results().stream()
                .flatMap(result -> result.metrics().stream())
                .filter(metric -> metric.better() == better)
                .count();
    }
}
