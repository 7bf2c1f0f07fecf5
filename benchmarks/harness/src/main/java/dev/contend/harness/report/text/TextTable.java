package dev.contend.harness.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Aligned columns of plain text, with one row for each item. A column with nothing in it is left out. */
public final class TextTable<T> {
    private final List<T> items;
    private final List<StringBuilder> lines = new ArrayList<>();

    public TextTable(List<T> items) {
        this.items = items;
        for (int line = 0; line <= items.size(); line++) {
            lines.add(new StringBuilder());
        }
    }

    public void left(String heading, Function<T, String> cell) {
        add(heading, cell, false);
    }

    public void right(String heading, Function<T, String> cell) {
        add(heading, cell, true);
    }

    /** The headings and then the rows, each indented. */
    public List<String> lines() {
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }

    private void add(String heading, Function<T, String> cell, boolean alignRight) {
        var cells = new ArrayList<>(items.stream().map(cell).toList());
        if (cells.stream().allMatch(String::isEmpty)) {
            return;
        }
        cells.addFirst(heading);
        int width = cells.stream().mapToInt(TextTable::width).max().orElseThrow();
        for (int line = 0; line < cells.size(); line++) {
            String text = cells.get(line);
            String padding = " ".repeat(width - width(text));
            lines.get(line).append("  ").append(alignRight ? padding + text : text + padding);
        }
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
