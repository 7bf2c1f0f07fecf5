package dev.contend.harness.report.text;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A comparison as a JUnit report, with a test for each judgement. What could not be judged is skipped. */
final class ComparisonJunit {
    private final Comparison comparison;
    private final ComparisonWords words;
    private final XMLStreamWriter xml;
    private final Set<String> usedNames = new HashSet<>();

    private ComparisonJunit(Comparison comparison, XMLStreamWriter xml) {
        this.comparison = comparison;
        this.words = new ComparisonWords(comparison);
        this.xml = xml;
    }

    static void write(Comparison comparison, Writer out) throws IOException {
        try {
            new ComparisonJunit(comparison, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
                    .writeSuite();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void writeSuite() throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start("testsuites", 0);
        start("testsuite", 1);
        xml.writeAttribute("name", "contend");
        xml.writeAttribute("tests", String.valueOf(comparison.judgements().size()));
        xml.writeAttribute("failures", count("failure"));
        xml.writeAttribute("errors", count("error"));
        xml.writeAttribute("skipped", count("skipped"));
        for (MetricVerdict metricVerdict : comparison.judgements()) {
            writeCase(metricVerdict);
        }
        start("system-out", 2);
        xml.writeCharacters(
                comparison.notes().stream().map(DisplayNames::printable).collect(joining("\n")));
        xml.writeEndElement();
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.writeCharacters("\n");
        xml.flush();
    }

    private void writeCase(MetricVerdict metricVerdict) throws XMLStreamException {
        String benchmark = metricVerdict.key().benchmark();
        String name = words.name(metricVerdict);
        // Parameters can be made to read alike, and CI servers merge tests of one name.
        for (int copy = 2; !usedNames.add(name); copy++) {
            name = words.name(metricVerdict) + " (" + copy + ")";
        }
        start("testcase", 2);
        xml.writeAttribute("classname", DisplayNames.printable(benchmark.replaceFirst("\\.[^.]*$", "")));
        xml.writeAttribute("name", name);
        String outcome = outcome(metricVerdict);
        xml.writeStartElement(outcome);
        if (!outcome.equals("system-out")) {
            xml.writeAttribute("message", words.sentence(metricVerdict));
        }
        xml.writeCharacters(words.sentence(metricVerdict));
        for (String line : ExplanationWords.lines(comparison, metricVerdict)) {
            xml.writeCharacters("\n" + line);
        }
        xml.writeEndElement();
        xml.writeEndElement();
    }

    /** The element that tells a test's outcome; a test that passed has only its output. */
    private String outcome(MetricVerdict metricVerdict) {
        if (comparison.failsGate(metricVerdict)) {
            return metricVerdict.verdict() == Verdict.FAILED || metricVerdict.verdict() == Verdict.UNMEASURED
                    ? "error"
                    : "failure";
        }
        return EnumSet.of(Verdict.UNCHANGED, Verdict.UNAFFECTED, Verdict.IMPROVED)
                        .contains(metricVerdict.verdict())
                ? "system-out"
                : "skipped";
    }

    private String count(String outcome) {
        return String.valueOf(comparison.judgements().stream()
                .map(this::outcome)
                .filter(outcome::equals)
                .count());
    }

    private void start(String element, int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }
}
