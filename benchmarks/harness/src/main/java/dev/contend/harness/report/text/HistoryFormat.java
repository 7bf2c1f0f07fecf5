package dev.contend.harness.report.text;

import dev.contend.harness.analysis.history.History;
import java.io.IOException;
import java.io.Writer;

/** The ways to write a history. */
public enum HistoryFormat {
    TABLE,
    CSV,
    MARKDOWN,
    JSON;

    public void write(History history, Writer out) throws IOException {
        switch (this) {
            case TABLE -> out.write(new HistoryText(history).table());
            case CSV -> HistoryCsv.write(history, out);
            case MARKDOWN -> out.write(new HistoryText(history).markdown());
            case JSON -> HistoryJson.write(history, out);
        }
        out.flush();
    }

    /** The order, the notes and the outcome if this format has no place for them, else nothing. */
    public String leftOut(History history) {
        return this == CSV ? new HistoryText(history).closing() : "";
    }
}
