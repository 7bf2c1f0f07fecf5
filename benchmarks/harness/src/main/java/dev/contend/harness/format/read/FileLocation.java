package dev.contend.harness.format.read;

import dev.contend.harness.model.input.InputException;

/** A line of a file, counted from 1; or with 0, the whole file. */
record FileLocation(String file, long line) {
    private static final int MOST_TO_QUOTE = 60;

    InputException refuse(String cause) {
        return new InputException(says(cause));
    }

    String says(String sentence) {
        return this + ": " + sentence;
    }

    static String quote(String text) {
        String line = text.replace('\n', ' ');
        return "'" + (line.length() > MOST_TO_QUOTE ? line.substring(0, MOST_TO_QUOTE) + "..." : line) + "'";
    }

    @Override
    public String toString() {
        return line > 0 ? file + ", line " + line : file;
    }
}
