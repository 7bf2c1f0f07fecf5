package dev.contend.cli.simulate;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An element of a drawing. The JDK's XML writer escapes its text. */
final class Svg {
    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Svg> children = new ArrayList<>();
    private String text = "";

    Svg(String name) {
        this.name = name;
    }

    Svg set(String attribute, String value) {
        attributes.put(attribute, value);
        return this;
    }

    Svg set(String attribute, double value) {
        return set(attribute, number(value));
    }

    static String number(double value) {
        return SimulationPhrases.number((double) Math.round(value * 10) / 10);
    }

    Svg content(String words) {
        text = SimulationPhrases.printable(words);
        return this;
    }

    /** Returns the child, as do the shapes below. */
    Svg add(String child) {
        children.add(new Svg(child));
        return children.getLast();
    }

    Svg line(double x1, double y1, double x2, double y2, String colour) {
        return add("line")
                .set("x1", x1)
                .set("y1", y1)
                .set("x2", x2)
                .set("y2", y2)
                .set("stroke", colour);
    }

    Svg box(double x, double y, double width, double height, String colour) {
        return add("rect")
                .set("x", x)
                .set("y", y)
                .set("width", width)
                .set("height", height)
                .set("fill", colour);
    }

    Svg text(double x, double y, String words) {
        return add("text").set("x", x).set("y", y).content(words);
    }

    /** With a white rim, to be read over lines. */
    Svg label(double x, double y, String words) {
        return text(x, y, words)
                .set("stroke", "white")
                .set("stroke-width", 3)
                .set("stroke-linejoin", "round")
                .set("paint-order", "stroke");
    }

    void cross(double x, double y, String colour) {
        line(x - 5, y - 5, x + 5, y + 5, colour).set("stroke-width", 2.5);
        line(x - 5, y + 5, x + 5, y - 5, colour).set("stroke-width", 2.5);
    }

    void arrowhead(double x, double y, double angle, String colour) {
        add("path").set("d", "M1 0l-9 -3.5v7z").set("fill", colour).set("transform", placed(x, y, angle));
    }

    static String placed(double x, double y, double angle) {
        return "translate(" + number(x) + " " + number(y) + ") rotate(" + number(Math.toDegrees(angle)) + ")";
    }

    String document() {
        StringWriter out = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            write(xml);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return out.toString();
    }

    private void write(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(name);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            xml.writeAttribute(attribute.getKey(), attribute.getValue());
        }
        xml.writeCharacters(children.isEmpty() ? text : "\n");
        for (Svg child : children) {
            child.write(xml);
        }
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }
}
