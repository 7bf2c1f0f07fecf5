package dev.contend.harness.model.run;

import dev.contend.harness.model.input.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of several parts of a plan, for the machines of a CI matrix.
 *
 * @param index from 1
 */
public record Shard(int index, int count) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

    public static Shard parse(String text) {
        Matcher form = FORM.matcher(text);
        if (form.matches()) {
            var shard = new Shard(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)));
            if (shard.index >= 1 && shard.index <= shard.count) {
                return shard;
            }
        }
        throw new InputException("'" + text + "' is not a part such as 2/4, counted from 1");
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
